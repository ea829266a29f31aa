// The dispatch sizes that shaders write. Workgroups come in rows, since a device may allow as few
// as 65535 along one axis.

int group_index() { return int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x); }

#define REQUEST_GROUPS(list, groups)                                         \
  {                                                                          \
    atomicMax(list.groups_x, min(groups, kGroupsARow));                      \
    if (groups > kGroupsARow) atomicMax(list.groups_y, (groups - 1) / kGroupsARow + 1); \
  }
