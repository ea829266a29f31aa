// Embree 3 and 4 behind the same few names.
#pragma once

#if CULL_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <array>
#include <memory>
#include <type_traits>

namespace cull::embree {

template <auto release>
struct Releaser {
  template <class Object>
  void operator()(Object* object) const {
    release(object);
  }
};
using Device = std::unique_ptr<std::remove_pointer_t<RTCDevice>, Releaser<rtcReleaseDevice>>;
using Scene = std::unique_ptr<std::remove_pointer_t<RTCScene>, Releaser<rtcReleaseScene>>;
using Geometry = std::unique_ptr<std::remove_pointer_t<RTCGeometry>, Releaser<rtcReleaseGeometry>>;

template <class Packet>
constexpr int kWidthOf = std::extent_v<decltype(Packet{}.ray.tfar)>;

#if CULL_EMBREE_MAJOR >= 4

using Context = RTCRayQueryContext;
inline constexpr RTCSceneFlags kAllowsQueryFilter = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

inline RTCIntersectArguments arguments_of(Context& context, RTCFilterFunctionN filter) {
  rtcInitRayQueryContext(&context);
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.context = &context;
  arguments.filter = filter;
  if (filter != nullptr) arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  return arguments;
}

inline void intersect(RTCScene scene, Context& context, RTCFilterFunctionN filter, RTCRayHit& ray) {
  RTCIntersectArguments arguments = arguments_of(context, filter);
  rtcIntersect1(scene, &ray, &arguments);
}

template <class Packet>
void intersect_coherent(RTCScene scene, Context& context, RTCFilterFunctionN filter,
                        const int* valid, Packet& rays) {
  RTCIntersectArguments arguments = arguments_of(context, filter);
  arguments.flags = static_cast<RTCRayQueryFlags>(arguments.flags | RTC_RAY_QUERY_FLAG_COHERENT);
  if constexpr (kWidthOf<Packet> == 16) {
    rtcIntersect16(valid, scene, &rays, &arguments);
  } else {
    rtcIntersect8(valid, scene, &rays, &arguments);
  }
}

/// Rays whose range is empty are skipped.
template <class Packet, size_t count>
void intersect_stream(RTCScene scene, Context& context, RTCFilterFunctionN filter,
                      std::array<Packet, count>& packets) {
  for (Packet& packet : packets) {
    alignas(64) int valid[kWidthOf<Packet>];
    for (int i = 0; i < kWidthOf<Packet>; ++i)
      valid[i] = packet.ray.tnear[i] <= packet.ray.tfar[i] ? -1 : 0;
    intersect_coherent(scene, context, filter, valid, packet);
  }
}

#else

using Context = RTCIntersectContext;
inline constexpr RTCSceneFlags kAllowsQueryFilter = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

inline void intersect(RTCScene scene, Context& context, RTCFilterFunctionN filter, RTCRayHit& ray) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcIntersect1(scene, &context, &ray);
}

inline Context* coherent(Context& context, RTCFilterFunctionN filter) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  return &context;
}

/// On a processor without 16 lanes, Embree 3 traces the rays that `valid` leaves out too.
inline void intersect_coherent(RTCScene scene, Context& context, RTCFilterFunctionN filter,
                               const int* valid, RTCRayHit16& rays) {
  rtcIntersect16(valid, scene, coherent(context, filter), &rays);
}

/// Rays whose range is empty are skipped. The packets share their way down the tree.
template <class Packet, size_t count>
void intersect_stream(RTCScene scene, Context& context, RTCFilterFunctionN filter,
                      std::array<Packet, count>& packets) {
  rtcIntersectNM(scene, coherent(context, filter), reinterpret_cast<RTCRayHitN*>(packets.data()),
                 kWidthOf<Packet>, count, sizeof(Packet));
}

#endif

}  // namespace cull::embree
