#pragma once

#include <filesystem>
#include <string>

#include "libcull/analysis/audit/audit.h"

namespace cull {

inline constexpr int kAuditFormat = 1;

/// `program` starts the commands that it suggests.
std::string audit_text(const Audit& audit, const AuditResult& result, std::string_view program);
std::string audit_json(const Audit& audit, const AuditResult& result);
/// Writes audit.json and pictures, and removes the pictures of an earlier audit there.
void write_audit(const Audit& audit, const AuditResult& result,
                 const std::filesystem::path& folder);

/// `unjustified`, `marginal`, `missed` or `correct`.
std::string_view judgement_word(const BoundExplanation& story);
/// "object 12 'lamp'".
std::string object_text(const CapturedObjects& objects, uint32_t object);
std::string headline(const Audit& audit, const BoundExplanation& story);

/// `picture` may be empty.
std::string bound_text(const Audit& audit, const BoundExplanation& story,
                       const std::filesystem::path& picture = {});
std::string bound_json(const Audit& audit, const BoundExplanation& story,
                       const std::filesystem::path& picture = {});
/// Returns the file.
std::filesystem::path write_bound_picture(const Audit& audit, const BoundExplanation& story,
                                          const std::filesystem::path& folder);

}  // namespace cull
