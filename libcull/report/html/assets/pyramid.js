// The pyramid viewer. Each level comes as an image of distance codes; see level_codes.h.
(function pyramidViewer() {
  const SKY = 65535;
  const NO_TEXEL = [250, 65, 55];
  const LARGEST_SIDE = 2048;
  const recipes = data.recipes.filter((recipe) => recipe.pyramid);
  const [choice, slider, view] = ["pyramid-recipe", "level", "level-view"].map(byId);
  let shown; // The pyramid, with its levels decoded.
  let pointer = [0.5, 0.5];

  const chosenLevel = () => shown.levels[slider.valueAsNumber - shown.levels[0].level];
  const distanceText = (code) => (code === undefined ? "-"
    : code === SKY ? "sky" : String(Number((2 ** ((code - 32768) / 1024)).toPrecision(3))));

  // For each pixel along an axis its texel, and for each texel its first pixel.
  function axisOf(tiles, pixels) {
    const texelAt = new Int32Array(pixels).fill(-1);
    let start = 0;
    const starts = tiles.map((size, texel) => {
      texelAt.fill(texel, start, (start += size));
      return start - size;
    });
    return { tiles, texelAt, starts };
  }

  async function decode({ level, image, columns, rows }, [width, height]) {
    const picture = new Image();
    await new Promise((onload, onerror) => Object.assign(picture, { onload, onerror, src: image }));
    const pen = new OffscreenCanvas(columns.length, rows.length).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const bytes = pen.getImageData(0, 0, columns.length, rows.length).data;
    const codes = new Uint16Array(bytes.length / 4).map((_, i) => bytes[4 * i] * 256 + bytes[4 * i + 1]);
    const codeAt = (x, y) =>
      (x >= 0 && y >= 0 && x < columns.length ? codes[y * columns.length + x] : undefined);
    return { level, codes, codeAt, x: axisOf(columns, width), y: axisOf(rows, height) };
  }

  function colourOf(code) {
    if (code === SKY) return [0, 0, 0];
    return data.ramp[Math.round((255 * (shown.farthest - code)) / (shown.farthest - shown.nearest || 1))];
  }

  function paint(canvas, colourAt) {
    const image = new ImageData(canvas.width, canvas.height);
    image.data.fill(255);
    for (let y = 0, at = 0; y < canvas.height; ++y) {
      for (let x = 0; x < canvas.width; ++x, at += 4) {
        [image.data[at], image.data[at + 1], image.data[at + 2]] = colourAt(x, y);
      }
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
  }

  function probe() {
    const [width, height] = shown.size;
    const [x, y] = shown.size.map((size, axis) =>
      Math.max(0, Math.min(size - 1, Math.floor(pointer[axis] * size))));
    byId("probe-title").textContent = `At pixel ${x},${y}`;
    const body = byId("probe").tBodies[0];
    body.replaceChildren();
    for (const level of shown.levels) {
      const texel = [level.x.texelAt[x], level.y.texelAt[y]];
      const code = level.codeAt(...texel);
      const row = body.insertRow();
      const size = `${level.x.tiles.length}x${level.y.tiles.length}`;
      for (const text of [level.level, size, code === undefined ? "none" : texel, distanceText(code)]) {
        row.insertCell().textContent = text;
      }
      row.classList.toggle("chosen", level === chosenLevel());
      row.onclick = () => showLevel(level.level);
    }

    const level = chosenLevel();
    const [column, row] = [level.x.texelAt[x], level.y.texelAt[y]];
    const loupe = byId("loupe");
    paint(loupe, (across, down) => {
      const code = level.codeAt(column + across - (loupe.width >> 1), row + down - (loupe.height >> 1));
      return code === undefined ? [244, 246, 249] : colourOf(code);
    });
    byId("texel").hidden = column < 0 || row < 0;
    byId("texel").style.cssText =
      `left:${(100 * level.x.starts[column]) / width}%;width:${(100 * level.x.tiles[column]) / width}%;` +
      `top:${(100 * level.y.starts[row]) / height}%;height:${(100 * level.y.tiles[row]) / height}%`;
  }

  function showLevel(number) {
    slider.value = number;
    const level = chosenLevel();
    const [width, height] = shown.size;
    // Counted from the far edges, where a level can drop pixels.
    const texels = (axis, count, size) => Array.from({ length: count },
      (_, i) => axis.texelAt[Math.ceil(((i + 1) * size) / count) - 1]);
    const columns = texels(level.x, view.width, width);
    const rows = texels(level.y, view.height, height);
    paint(view, (x, y) => {
      const code = level.codeAt(columns[x], rows[y]);
      return code === undefined ? NO_TEXEL : colourOf(code);
    });
    byId("level-title").textContent = `${level.level}: ${level.x.tiles.length}x${level.y.tiles.length} texels`;
    probe();
  }

  async function showRecipe() {
    const index = choice.selectedIndex;
    const { pyramid } = recipes[index];
    const levels = await Promise.all(pyramid.levels.map((level) => decode(level, pyramid.size)));
    if (index !== choice.selectedIndex) return;
    shown = { size: pyramid.size, levels, nearest: SKY, farthest: 0 };
    for (const { codes } of levels) {
      for (const code of codes) {
        shown.nearest = Math.min(shown.nearest, code);
        if (code !== SKY) shown.farthest = Math.max(shown.farthest, code);
      }
    }
    [view.width, view.height] = pyramid.size.map((side) => Math.min(side, LARGEST_SIDE));
    byId("level-frame").style.setProperty("--aspect", pyramid.size[0] / pyramid.size[1]);
    byId("scale").style.visibility = shown.nearest === SKY ? "hidden" : "";
    byId("nearest").textContent = `distance ${distanceText(shown.nearest)}`;
    byId("farthest").textContent = distanceText(shown.farthest);
    const finest = levels[0].level;
    byId("pyramid-caption").textContent =
      `What the last test of frame ${pyramid.frame}${pyramid.view ? `, view '${pyramid.view}',` : ""} read` +
      (pyramid.current ? ". " : "; its depth is from an earlier frame. ") +
      "Each texel lies over the pixels that it stands for. The sky is black, and pixels in no texel are red." +
      (finest > 0 ? ` Levels below ${finest} are too large for this page.` : "");
    slider.min = finest;
    slider.max = levels.at(-1).level;
    document.querySelector("#pyramid .live").hidden = false;
    showLevel(slider.value);
  }

  byId("no-pyramid").hidden = recipes.length > 0;
  if (recipes.length === 0) return;
  choice.append(...recipes.map(({ name }) => new Option(name)));
  choice.onchange = showRecipe;
  slider.value = 2;
  slider.oninput = () => showLevel(slider.value);
  view.onpointerdown = view.onpointermove = (event) => {
    pointer = [event.offsetX / view.clientWidth, event.offsetY / view.clientHeight];
    probe();
  };
  paint(byId("ramp"), (x) => data.ramp[255 - x]);
  showRecipe();
})();
