#pragma once

#include <pugixml.hpp>
#include <sstream>
#include <string>

namespace cull::html {

/// A handle to a node of a Markup.
class Element {
 public:
  explicit Element(pugi::xml_node node) : node_(node) {}

  /// Returns the new child.
  Element add(const char* tag, const std::string& text = "") {
    return Element(node_.append_child(tag)).say(text);
  }
  Element say(const std::string& text) {
    if (!text.empty()) node_.append_child(pugi::node_pcdata).set_value(text.c_str());
    return *this;
  }
  Element set(const char* attribute, const std::string& value) {
    node_.append_attribute(attribute) = value.c_str();
    return *this;
  }
  Element styled(const std::string& classes) { return set("class", classes); }

 private:
  pugi::xml_node node_;
};

/// HTML built as a tree, so that no text can become a tag.
class Markup {
 public:
  Element root() { return Element(document_); }

  [[nodiscard]] std::string text() const {
    std::ostringstream text;
    document_.print(text, "", pugi::format_raw | pugi::format_no_empty_element_tags);
    return text.str();
  }

 private:
  pugi::xml_document document_;
};

}  // namespace cull::html
