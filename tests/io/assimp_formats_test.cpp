#include "tests/io/gltf_fixture.h"
#include "tests/io/sample_images.h"

namespace cull::testing {
namespace {

const std::string kObjSquare =
    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "o wall\nusemtl paint\nf 1/1 2/2 3/3 4/4\n";

const std::string kStlFacet =
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\n"
    "endloop\nendfacet\n";

std::string ply_header(const char* format, uint64_t faces) {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
      "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
      format, faces);
}

/// A text FBX whose one model draws a triangle.
std::string fbx_triangle(const std::string& properties, const std::string& objects = "",
                         const std::string& connections = "") {
  return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,1,0
    }
    PolygonVertexIndex: *3 { a: 0,1,-3
    }
  }
  Model: 2, "Model::crate", "Mesh" {
    Properties70: {
)" + properties +
         "\n}\n}\n" + objects + "\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n" +
         connections + "\n}\n";
}

class AssimpFormats : public ::testing::Test {
 protected:
  Scene load(const std::string& name, const std::string& bytes) {
    return load_scene_file(folder.write(name, bytes));
  }
  std::string refusal(const std::string& name, const std::string& bytes) {
    return refusal_of_file(folder.write(name, bytes));
  }
  Mesh square_with(const std::string& statement) {
    folder.write("a.mtl", "newmtl paint\nmap_Kd missing.png\n" + statement + "\n");
    return load("a.obj", kObjSquare).meshes.at(0);
  }

  TempFolder folder;
};

TEST_F(AssimpFormats, ObjIsWeldedSingleSidedAndKeepsItsWinding) {
  const Scene scene = load("a.obj", kObjSquare + "f 1/1 2/2 3/3\no wire\nl 1 2\n");
  ASSERT_EQ(scene.objects.size(), 1);
  EXPECT_EQ(scene.name_of(0), "wall");
  EXPECT_EQ(scene.skipped_primitives, 1);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("\"a.mtl\" cannot be read")));
  const auto& [at, triangles, material] =
      std::tie(scene.meshes[0].positions, scene.meshes[0].triangles, scene.meshes[0].material);
  EXPECT_FALSE(material.double_sided);
  EXPECT_EQ(at.size(), 4);
  ASSERT_EQ(triangles.size(), 3);
  for (const Triangle& corners : triangles) {
    const Eigen::Vector3f first = at[corners[0]];
    EXPECT_THAT((at[corners[1]] - first).cross(at[corners[2]] - first), is_at(0, 0, 1));
  }
}

TEST_F(AssimpFormats, ObjVerticesKeepTheirNumbersHoweverTheyAreWritten) {
  const Scene scene = load("a.obj",
                           "\xEF\xBB\xBFv .5 -.5 0 1 1 1 1\r\n  v 2\\\n0 0 # note\r\tv\t0 3e0 1,5\n"
                           "v 9 9 9\n f 1 2 3");
  EXPECT_THAT(scene.meshes.at(0).positions,
              ElementsAre(is_at(0.5, -0.5, 0), is_at(2, 0, 0), is_at(0, 3, 1.5)));
}

TEST_F(AssimpFormats, ObjStatesOpacity) {
  EXPECT_EQ(square_with("d 1").material.opacity, Opacity::opaque);
  EXPECT_EQ(square_with("d 0.5").material.opacity, Opacity::blended);
  EXPECT_EQ(square_with("Tr 0.5").material.opacity, Opacity::blended);
  EXPECT_THAT(load("a.obj", kObjSquare).warnings, ElementsAre());
  square_with("Tr 1");
  EXPECT_THAT(load("a.obj", kObjSquare).warnings, ElementsAre(HasSubstr("such as \"paint\"")));
}

TEST_F(AssimpFormats, ObjMasksByAlphaOrElseByBrightness) {
  folder.write("maps/alpha.tga", hole_then_solid());
  folder.write("maps/grey.tga", tga_row("\x07\xf0", 1));
  EXPECT_THAT(square_with("map_d maps\\grey.tga").material.mask.image->texels, ElementsAre(7, 240));
  const Mesh mesh = square_with("map_d -clamp on maps/alpha.tga");
  EXPECT_EQ(mesh.material.opacity, Opacity::masked);
  EXPECT_THAT(mesh.material.mask.image->texels, ElementsAre(1, 255));
  EXPECT_EQ(mesh.material.mask.wrap_u, raster::Wrap::clamp);
  for (size_t vertex = 0; vertex < 4; ++vertex) {
    const Eigen::Vector3f position = mesh.positions.at(vertex);
    EXPECT_THAT(mesh.mask_coordinates.at(vertex), is_at(position.x(), 1 - position.y(), 1));
  }
  EXPECT_THAT(refusal_of([&] { square_with("map_d gone.png"); }),
              HasSubstr("the alpha mask \"gone.png\": cannot be read"));
  EXPECT_THAT(refusal_of([&] { square_with("map_d -s 2 2 1 maps/alpha.tga"); }),
              HasSubstr("a.mtl: the option -s of map_d"));
}

TEST_F(AssimpFormats, ObjDamageIsRefused) {
  EXPECT_THAT(refusal("a.obj", kObjSquare + "f 1/1 2/2 9/3\n"), HasSubstr("out of range"));
  EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n"),
              HasSubstr("line 2: a vertex needs"));
  EXPECT_THAT(refusal("a.obj", "v 0 0 0\r\nv 1 1\r\n" + kObjSquare),
              HasSubstr("line 2: a vertex needs"));
  EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"), HasSubstr("it has no faces"));
}

TEST_F(AssimpFormats, StlIsReadWholeOrNotAtAll) {
  const std::string binary = std::string(80, ' ') + bytes_of<uint32_t>({1}) +
                             bytes_of<float>({0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0}) +
                             bytes_of<uint16_t>({0});
  for (const std::string& bytes : {kStlFacet + "endsolid a\n", binary}) {
    EXPECT_THAT(load("a.stl", bytes).meshes.at(0).positions,
                ElementsAre(is_at(0, 0, 0), is_at(2, 0, 0), is_at(0, 3, 0)));
    EXPECT_THAT(refusal("a.stl", bytes.substr(0, bytes.size() - 11)), HasSubstr("truncated"));
  }
}

TEST_F(AssimpFormats, PlyIsReadWholeOrNotAtAll) {
  const std::string text = ply_header("ascii", 2) + "0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n3 2 1 0\n";
  const std::string binary = ply_header("binary_little_endian", 2) +
                             bytes_of<float>({0, 0, 0, 2, 0, 0, 0, 3, 0}) + "\3" +
                             bytes_of<int>({0, 1, 2}) + "\3" + bytes_of<int>({2, 1, 0});
  for (const std::string& bytes : {text, binary}) {
    EXPECT_EQ(load("a.ply", bytes).meshes.at(0).triangles.size(), 2);
    for (size_t lost = 2; lost < 24; ++lost) {
      EXPECT_THAT(refusal("a.ply", bytes.substr(0, bytes.size() - lost)), HasSubstr("a.ply: "))
          << lost;
    }
  }
  EXPECT_THAT(refusal("a.ply", ply_header("ascii", 2'000'000'000)), HasSubstr("past the limit"));
}

TEST_F(AssimpFormats, FbxNodesHaveTransformsAndRoles) {
  const Scene scene = load("a.fbx", fbx_triangle(R"(
      P: "Lcl Translation", "Lcl Translation", "", "A",5,6,7
      P: "occluder", "int", "Integer", "U",1)"));
  EXPECT_THAT(world_vertex(Pose(scene), 0, 0), is_at(5, 6, 7));
  EXPECT_TRUE(scene.nodes[scene.objects[0].node].roles.occluder);
}

TEST_F(AssimpFormats, FbxAnimationIsRefusedUnlessNothingMoves) {
  const auto sliding_to = [](int end) {
    return fbx_triangle("",
                        fmt::format(R"(
      AnimationStack: 3, "AnimStack::take", "" {{
      }}
      AnimationLayer: 4, "AnimLayer::", "" {{
      }}
      AnimationCurveNode: 5, "AnimCurveNode::T", "" {{
      }}
      AnimationCurve: 6, "AnimCurve::", "" {{
        KeyTime: *2 {{ a: 0,46186158000
        }}
        KeyValueFloat: *2 {{ a: 0,{}
        }}
      }})",
                                    end),
                        R"(C: "OO",4,3
      C: "OO",5,4
      C: "OP",5,2, "Lcl Translation"
      C: "OP",6,5, "d|X")");
  };
  EXPECT_EQ(load("a.fbx", sliding_to(0)).objects.size(), 1);
  EXPECT_THAT(refusal("a.fbx", sliding_to(9)), HasSubstr("the animation of \"crate\" is not supp"));
}

}  // namespace
}  // namespace cull::testing
