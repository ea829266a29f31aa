// The timeline. Its points and stills each stand for a stretch of frames; see timeline_data.h.
(function timeline() {
  const { first, last, stills } = data.timeline;
  const frameCount = last - first + 1;
  const series = data.timeline.points.map((points) =>
    points.map(([frame, visible, missed, culled, falseCulls, lost]) =>
      ({ frame, visible, missed, culled, falseCulls, lost })));
  const pointCount = series[0].length;
  const [chart, scrubber, choice] = ["chart", "scrubber", "timeline-recipe"].map(byId);

  // The chart's layout, in CSS pixels: counts, losses, a lane for each recipe that pops, the axis.
  const COUNTS = { top: 18, height: 110 };
  const LOSSES = { top: 152, height: 44 };
  const LANE = 22;
  const lanes = series.length === 1 ? [] : [...series.keys()].filter((r) => series[r].some(isLoss));
  const lanesTop = LOSSES.top + LOSSES.height + 8;
  const axisTop = lanesTop + lanes.length * LANE;

  const points = () => series[choice.selectedIndex];
  const stretchOf = (frame, count) => Math.floor(((frame - first) * count) / frameCount);
  const number = (value) => value.toLocaleString("en-US");
  const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
  const colour = (name) => getComputedStyle(chart).getPropertyValue(`--${name}`);
  const largest = (list, size) => list.reduce((most, entry) => Math.max(most, size(entry)), 0);

  function isLoss(point) {
    return point.lost > 0;
  }

  function drawChart() {
    const width = chart.clientWidth;
    const height = axisTop + 18;
    chart.style.height = `${height}px`;
    chart.width = width * devicePixelRatio;
    chart.height = height * devicePixelRatio;
    const pen = chart.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    const step = width / pointCount;
    const label = (text, x, y, align = "left") => {
      pen.fillStyle = colour("faint");
      pen.textAlign = align;
      pen.fillText(text, x, y);
    };
    const band = (top, size) => {
      pen.fillStyle = colour("wash");
      pen.fillRect(0, top, width, size);
    };
    // One path for all the bars, so that neighbours leave no seam.
    const bars = (list, name, bottom, sizeOf, leastWidth = 0) => {
      pen.beginPath();
      list.forEach((point, index) => {
        const size = sizeOf(point, index);
        if (size > 0) pen.rect(index * step, bottom - size, Math.max(step, leastWidth), size);
      });
      pen.fillStyle = colour(name);
      pen.fill();
    };
    // With a baseline, only the pops that fail are in colour.
    const losses = (recipe, bottom, sizeOf) => {
      const { pops, marksAccepted } = data.recipes[recipe];
      const fails = (index) => !marksAccepted || pops.some(([from, to, failing]) =>
        failing && stretchOf(from, pointCount) <= index && index <= stretchOf(to, pointCount));
      bars(series[recipe], "visible", bottom, (p, i) => (isLoss(p) && !fails(i) ? sizeOf(p) : 0), 2);
      bars(series[recipe], "lost", bottom, (p, i) => (isLoss(p) && fails(i) ? sizeOf(p) : 0), 2);
    };

    const stacks = [
      ["culled", (p) => p.visible + p.missed + p.culled],
      ["missed", (p) => p.visible + p.missed],
      ["visible", (p) => p.visible],
    ];
    const most = largest(points(), stacks[0][1]);
    band(COUNTS.top, COUNTS.height);
    for (const [name, count] of stacks) {
      bars(points(), name, COUNTS.top + COUNTS.height, (p) => (COUNTS.height * count(p)) / most);
    }
    label(`Up to ${counted(most, data.itemNoun)} a frame`, 0, COUNTS.top - 5);

    const worst = largest(points(), (p) => p.lost);
    band(LOSSES.top, LOSSES.height);
    losses(choice.selectedIndex, LOSSES.top + LOSSES.height,
      (p) => (LOSSES.height * Math.log(2 * p.lost)) / Math.log(2 * worst));
    const greyNote = data.recipes[choice.selectedIndex].marksAccepted ? "; grey if accepted" : "";
    label(worst === 0 ? "No false cull"
      : `Up to ${counted(worst, data.sampleNoun)} lost, on a log scale${greyNote}`, 0, LOSSES.top - 5);

    lanes.forEach((recipe, lane) => {
      const top = lanesTop + lane * LANE;
      band(top, LANE - 2);
      losses(recipe, top + LANE - 2, () => 4);
      label(data.recipes[recipe].name, 2, top + 12);
    });
    label(`frame ${first}`, 0, height - 4);
    label(`${last}`, width, height - 4, "right");
    pen.fillStyle = colour("ink");
    pen.fillRect((scrubber.valueAsNumber + 0.5) * step - 0.75, COUNTS.top, 1.5, axisTop - COUNTS.top);
  }

  function showStill(frame) {
    const still = stills[stretchOf(frame, stills.length)];
    const marks = still.marks[choice.selectedIndex];
    byId("still-image").src = still.image;
    byId("marks").replaceChildren(...marks.map(([left, top, right, bottom]) => {
      const mark = document.createElement("i");
      mark.style.cssText = `left:${left / 10}%;top:${top / 10}%;` +
        `width:${(right - left) / 10}%;height:${(bottom - top) / 10}%`;
      return mark;
    }));
    byId("still-caption").textContent =
      `What rays see in frame ${still.frame}` + (still.view ? `, view '${still.view}'` : "") +
      (still.frame === frame ? "." : ", which is pictured for the frames around it.") +
      (marks.length > 0 ? " Its largest false culls are framed." : "");
  }

  function showPops(index) {
    const recipe = choice.selectedIndex;
    const items = data.recipes[recipe].pops.flatMap(([from, to], rank) => {
      if (index < stretchOf(from, pointCount) || index > stretchOf(to, pointCount)) return [];
      const card = byId(`pop-${recipe}-${rank}`);
      const item = document.createElement("li");
      const link = item.appendChild(document.createElement("a"));
      link.href = `#${card.id}`;
      link.textContent = card.querySelector("h4").textContent;
      link.onclick = () => {
        for (let part = card; part; part = part.parentElement) if ("open" in part) part.open = true;
      };
      return [item];
    });
    byId("frame-pops").replaceChildren(...items.slice(0, 6));
  }

  function lossFrom(direction) {
    let index = scrubber.valueAsNumber + direction;
    while (index >= 0 && index < pointCount && !isLoss(points()[index])) index += direction;
    return index < pointCount ? index : -1;
  }

  function show(index = scrubber.valueAsNumber) {
    scrubber.value = index;
    const point = points()[scrubber.valueAsNumber];
    const stretch = Math.ceil(frameCount / pointCount);
    byId("frame-title").textContent =
      `Frame ${point.frame}` + (stretch > 1 ? `, the worst of up to ${number(stretch)}` : "");
    const lost = isLoss(point) ? `, with ${counted(point.lost, data.sampleNoun)} lost` : "";
    [number(point.falseCulls) + lost, ...[point.culled, point.missed, point.visible].map(number)]
      .forEach((text, row) => (byId("readout").rows[row].cells[1].textContent = text));
    byId("previous-loss").disabled = lossFrom(-1) < 0;
    byId("next-loss").disabled = lossFrom(1) < 0;
    showStill(point.frame);
    showPops(scrubber.valueAsNumber);
    drawChart();
  }

  function showFrame(recipe, frame) {
    choice.selectedIndex = recipe;
    show(stretchOf(frame, pointCount));
  }

  const scrubTo = (event) => show(Math.floor((event.offsetX / chart.clientWidth) * pointCount));
  chart.onpointermove = (event) => event.buttons && scrubTo(event);
  chart.onpointerdown = (event) => {
    choice.selectedIndex = lanes[Math.floor((event.offsetY - lanesTop) / LANE)] ?? choice.selectedIndex;
    scrubTo(event);
  };
  scrubber.max = pointCount - 1;
  scrubber.oninput = choice.onchange = () => show();
  byId("previous-loss").onclick = () => show(lossFrom(-1));
  byId("next-loss").onclick = () => show(lossFrom(1));
  byId("still-image").onload = ({ target }) =>
    byId("still").style.setProperty("--aspect", target.naturalWidth / target.naturalHeight);
  addEventListener("resize", drawChart);
  choice.append(...data.recipes.map(({ name }) => new Option(name)));

  const places = [...document.querySelectorAll("[data-frame]")]
    .filter((place) => place.dataset.recipe < series.length);
  for (const place of places) {
    const link = document.createElement("a");
    link.href = "#timeline";
    link.onclick = () => showFrame(Number(place.dataset.recipe), Number(place.dataset.frame));
    link.append(...place.childNodes);
    place.append(link);
  }
  document.querySelector("#timeline .live").hidden = false;
  const opening = places.find((place) => !place.closest(".accepted")) ?? places[0];
  showFrame(Number(opening?.dataset.recipe ?? 0), Number(opening?.dataset.frame ?? first));
})();
