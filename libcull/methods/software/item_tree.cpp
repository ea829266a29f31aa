#include "libcull/methods/software/item_tree.h"

#include <array>

namespace cull::software {

void ItemTree::Node::hold(std::span<const OrientedBox> held, const Eigen::Vector3d& eye) {
  count = static_cast<int>(held.size());
  const Eigen::Vector3d first = held.empty() ? Eigen::Vector3d::Zero() : held.front().centre;
  origin = eye + first;
  boxes = {};
  for (int box = 0; box < count; ++box) {
    Eigen::Map<Eigen::Matrix<float, 3, 4>, 0, Eigen::Stride<3 * kBoxes, kBoxes>> words(
        &boxes.words[0][box]);
    words.col(0) = (held[box].centre - first).cast<float>();
    words.rightCols<3>() = held[box].half_axes.cast<float>();
  }
}

Sights ItemTree::Node::see(const Lens& lens, const Eigen::Vector3d& eye, bool needs_sights) const {
  const Eigen::Vector3f offset = (origin - eye).cast<float>();
  Sights sights;
  lens.kernels->see_boxes(
      lens.params, {&boxes, count, {offset.x(), offset.y(), offset.z()}, needs_sights}, sights);
  return sights;
}

ItemTree::ItemTree(const FrameView& frame) : nodes_(1) {
  const ItemSet moving = ItemSet::where(frame.items.count(), [&](uint32_t item) {
    return frame.pose.moves(frame.items.object_of(item));
  });
  std::vector<PlacedItem> items = placed_items(frame, ItemSet::all(frame.items.count()) - moving);
  build(frame, 0, items);
  first_moving_ = nodes_.size();
  items = placed_items(frame, moving);
  split_into_runs(items, kBoxes, [&](std::span<PlacedItem> run) {
    nodes_.emplace_back();
    build(frame, nodes_.size() - 1, run);
  });
}

Eigen::AlignedBox3d ItemTree::build(const FrameView& frame, uint32_t node,
                                    std::span<PlacedItem> items) {
  Eigen::AlignedBox3d around;
  nodes_[node].first_item = order_.size();
  nodes_[node].end_item = order_.size() + items.size();
  if (items.size() <= kBoxes) {
    for (const PlacedItem& placed : items) {
      order_.push_back(placed.item);
      const Eigen::Vector3d half = frame.box_of(placed.item).half_axes.cwiseAbs().rowwise().sum();
      around.extend(placed.centre - half).extend(placed.centre + half);
    }
    fill_leaf(frame, nodes_[node]);
    return around;
  }
  size_t child_size = kBoxes;
  while (child_size * kBoxes < items.size()) child_size *= kBoxes;
  const uint32_t first_child = nodes_[node].first_child = nodes_.size();
  nodes_.resize(first_child + divide_rounding_up(items.size(), child_size));
  std::vector<OrientedBox> children;
  split_into_runs(items, child_size, [&](std::span<PlacedItem> run) {
    const Eigen::AlignedBox3d box = build(frame, first_child + children.size(), run);
    children.push_back({box.center(), (box.sizes() / 2).asDiagonal()});
    around.extend(box);
  });
  nodes_[node].hold(children, frame.view.eye);
  return around;
}

void ItemTree::fill_leaf(const FrameView& frame, Node& leaf) const {
  std::array<OrientedBox, kBoxes> boxes;
  const size_t count = leaf.end_item - leaf.first_item;
  for (size_t i = 0; i < count; ++i) boxes[i] = frame.box_of(order_[leaf.first_item + i]);
  leaf.hold({boxes.data(), count}, frame.view.eye);
}

void ItemTree::descend(const Walk& walk, const Node& node, bool is_hidden) const {
  const Sights sights = node.see(walk.lens, walk.eye, !is_hidden);
  for_each_bit(sights.inside, [&](int box) {
    const bool hides = is_hidden || walk.buffer.hides(sights[box]);
    if (node.first_child == 0) {
      const uint32_t item = order_[node.first_item + box];
      walk.findings.inside.insert(item);
      if (!hides) walk.findings.unhidden.push_back({item, sights[box]});
      return;
    }
    const Node& child = nodes_[node.first_child + box];
    if (!hides || (sights.contained >> box & 1) == 0) return descend(walk, child, hides);
    for (uint32_t place = child.first_item; place < child.end_item; ++place) {
      walk.findings.inside.insert(order_[place]);
    }
  });
}

ItemTree::Findings ItemTree::test(const FrameView& frame, const Lens& lens,
                                  const TileBuffer& buffer) {
  Findings findings{ItemSet(frame.items.count()), {}};
  const Walk walk{frame.view.eye, lens, buffer, findings};
  descend(walk, nodes_.front(), false);
  for (Node& leaf : std::span(nodes_).subspan(first_moving_)) {
    fill_leaf(frame, leaf);
    descend(walk, leaf, false);
  }
  return findings;
}

Sight ItemTree::sight_of(const FrameView& frame, const Lens& lens, uint32_t item) {
  const OrientedBox box = frame.box_of(item);
  Node leaf;
  leaf.hold({&box, 1}, frame.view.eye);
  const Sights sights = leaf.see(lens, frame.view.eye, true);
  return sights.inside != 0 ? sights[0] : Sight{0, 0, -1, -1, 0};
}

}  // namespace cull::software
