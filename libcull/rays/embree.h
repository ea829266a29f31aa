// Embree 3 and 4 behind the same few names.
#pragma once

#if CULL_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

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

inline void intersect_coherent(RTCScene scene, Context& context, RTCFilterFunctionN filter,
                               const int* valid, RTCRayHit16& rays) {
  RTCIntersectArguments arguments = arguments_of(context, filter);
  arguments.flags = static_cast<RTCRayQueryFlags>(arguments.flags | RTC_RAY_QUERY_FLAG_COHERENT);
  rtcIntersect16(valid, scene, &rays, &arguments);
}

#else

using Context = RTCIntersectContext;
inline constexpr RTCSceneFlags kAllowsQueryFilter = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

inline void intersect(RTCScene scene, Context& context, RTCFilterFunctionN filter, RTCRayHit& ray) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcIntersect1(scene, &context, &ray);
}

inline void intersect_coherent(RTCScene scene, Context& context, RTCFilterFunctionN filter,
                               const int* valid, RTCRayHit16& rays) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  rtcIntersect16(valid, scene, &context, &rays);
}

#endif

}  // namespace cull::embree
