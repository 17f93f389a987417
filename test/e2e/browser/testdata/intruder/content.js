// Puts a frame of this extension into the pages that ask for it, as a password manager does.
if (document.body.hasAttribute("data-intrude")) {
  const frame = document.createElement("iframe");
  frame.src = chrome.runtime.getURL("frame.html");
  document.body.append(frame);
}
