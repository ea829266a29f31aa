// Uses report.html as a reader would, and leaves what it saw in <pre id="seen">, as JSON.
// The test puts this before the page's own script.
const seen = { errors: [] };
addEventListener("error", (event) => seen.errors.push(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => seen.errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => seen.errors.push(event.blockedURI));

addEventListener("load", async () => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const set = (selector, property, value, event) => {
    one(selector)[property] = value;
    one(selector).dispatchEvent(new Event(event));
  };
  const point = (selector, x, y) => {
    const box = one(selector).getBoundingClientRect();
    one(selector).dispatchEvent(new PointerEvent("pointerdown",
      { clientX: box.left + x * box.width, clientY: box.top + y * box.height }));
  };
  const timeline = () => ({
    title: one("#frame-title").textContent,
    counts: texts("#readout td:last-child"),
    marks: all("#marks i").length,
    pops: texts("#frame-pops a"),
  });
  const probe = (x, y) => {
    point("#level-view", x, y);
    return texts("#probe .chosen td");
  };
  try {
    seen.opening = timeline();
    const still = one("#still-image").src;
    set("#scrubber", "value", 0, "input");
    seen.scrubbed = timeline();
    seen.stillChanged = one("#still-image").src !== still;
    one("#next-loss").click();
    seen.next = timeline().title;
    point("#chart", 0.99, 0.1);
    seen.clicked = timeline().title;
    one("#previous-loss").click();
    set("#timeline-recipe", "selectedIndex", 1, "change");
    seen.otherRecipe = timeline();

    while (one("#pyramid .live").hidden && seen.errors.length === 0) {
      await new Promise((resume) => setTimeout(resume, 20));
    }
    set("#level", "value", 0, "input");
    const finest = one("#level-view").toDataURL();
    seen.wall = probe(0.9, 0.9);
    seen.slit = probe(5.5 / 64, 0.9);
    set("#level", "value", 5, "input");
    seen.coarse = probe(0.9, 0.9);
    seen.levelChanged = one("#level-view").toDataURL() !== finest;

    seen.recipes = texts("#timeline-recipe option");
    seen.headings = texts(".pop h4");
    seen.commands = texts(".pop pre");
    seen.bold = texts("b:not(#level-title)");
    seen.pictures = all(".pop img").filter((image) => image.naturalWidth > 0).length;
    seen.overflows = document.documentElement.scrollWidth > innerWidth;
  } catch (error) {
    seen.errors.push(error.stack);
  }
  document.documentElement.innerHTML = '<pre id="seen"></pre>';
  one("#seen").textContent = JSON.stringify(seen);
});
