// Keeps the answer to each tap in view: the newest message, or the private one that the tap changed.
{
  const SETTLE_MS = 1200; // The preview restores its own scroll position while a message and its picture load.
  const SMALLEST_PICTURE = 150;
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const messages = () => [...list.querySelectorAll("article[data-message-id]")];
  let newestId, tappedId, until = 0, running = false;

  // The preview rebuilds every picture when a menu opens, and closes the menu if that pushes it out of the window.
  // So the heights are kept on the message, which stays: the one allowed, and the one to hold while the picture loads.
  const holdHeight = (message, picture) => {
    message.style.setProperty("--held-height", `${picture.getBoundingClientRect().height}px`);
  };

  /** Shrinks the picture by as much as its message is too tall, or lets it grow back. */
  const fit = (message) => {
    const picture = message.querySelector(".attachment-image");
    if (!picture?.classList.contains("loaded")) return;
    const spare = timeline.clientHeight - message.getBoundingClientRect().height - 8;
    const height = Math.max(SMALLEST_PICTURE, Math.floor(picture.getBoundingClientRect().height + spare));
    if (spare < 0 || (message.style.getPropertyValue("--allowed-height") && spare > 2)) {
      message.style.setProperty("--allowed-height", `${height}px`);
      holdHeight(message, picture);
    }
  };

  const show = () => {
    const all = messages();
    const message = all.find((each) => each.dataset.messageId === tappedId) ?? all.at(-1);
    if (!message) return;
    fit(message);
    const room = timeline.getBoundingClientRect();
    const box = message.getBoundingClientRect();
    if (message === all.at(-1)) timeline.scrollTop = timeline.scrollHeight;
    else timeline.scrollTop += box.bottom - room.bottom;
  };

  const frame = () => {
    running = performance.now() < until;
    if (!running) return;
    show();
    requestAnimationFrame(frame);
  };

  const follow = () => {
    until = performance.now() + SETTLE_MS;
    if (!running) frame();
  };

  let shownText = "";
  new MutationObserver(() => {
    const lastId = messages().at(-1)?.dataset.messageId;
    const text = [...list.querySelectorAll(".message-content")].map((each) => each.textContent).join() + lastId;
    if (lastId !== newestId) [newestId, tappedId] = [lastId, undefined];
    if (text !== shownText) follow();
    shownText = text;
  }).observe(list, { childList: true, subtree: true });

  list.addEventListener("click", ({ target }) => {
    const message = target.closest("article[data-message-id]");
    tappedId = message?.querySelector(".message-ephemeral-note") ? message.dataset.messageId : undefined;
  }, { capture: true });
  list.addEventListener("load", ({ target }) => {
    const message = target.closest("article[data-message-id]");
    if (!message || !target.matches(".attachment-image")) return;
    target.classList.add("loaded");
    holdHeight(message, target);
    if (message.dataset.messageId === (tappedId ?? newestId)) follow();
  }, { capture: true });
  for (const scrolling of ["wheel", "touchmove", "pointerdown"]) {
    timeline.addEventListener(scrolling, () => { until = 0; }, { passive: true });
  }
  document.title = "Carolus Magnus demo";
}
