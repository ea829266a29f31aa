// See proposer.h. The including code defines PROPOSALS_BINDING first.

struct Proposal {
  uint samples;
  uint first;
  uint left;
  uint right;
  uint bottom;
};

const Proposal kNoProposal = Proposal(0u, ~0u, ~0u, 0u, 0u);

layout(std430, binding = PROPOSALS_BINDING) buffer Proposals { Proposal proposals[]; };

void add_sample(inout Proposal proposal, uint x, uint y) {
  proposal = Proposal(proposal.samples + 1, min(proposal.first, y << 16 | x), min(proposal.left, x),
                      max(proposal.right, x), max(proposal.bottom, y));
}

// Atomics on one address queue up, so those that would change nothing are left out. A stale value
// only lets one through that was not needed.
void propose(uint item, Proposal more) {
  if (more.samples == 0) return;
  Proposal known = proposals[item];
  atomicAdd(proposals[item].samples, more.samples);
  if (more.first < known.first) atomicMin(proposals[item].first, more.first);
  if (more.left < known.left) atomicMin(proposals[item].left, more.left);
  if (more.right > known.right) atomicMax(proposals[item].right, more.right);
  if (more.bottom > known.bottom) atomicMax(proposals[item].bottom, more.bottom);
}
