// Runs in the extension's worker, and uses chrome.debugger with nothing of ttw around it: no MCP, runner, guard or page script.
(async () => {
  const [{ id: tabId }] = await chrome.tabs.query({ active: true });
  const send = (method, params) => chrome.debugger.sendCommand({ tabId }, method, params);
  const evaluate = async (expression) => (await send("Runtime.evaluate", { expression })).result.value;

  // What it takes to judge requests, and to report the console and the network.
  await chrome.debugger.attach({ tabId }, "1.3");
  for (const domain of ["Page", "Runtime", "Log", "Network"]) await send(`${domain}.enable`);
  await send("Fetch.enable", { patterns: [{ resourceType: "Document" }] });
  await send("Emulation.setFocusEmulationEnabled", { enabled: true });
  let loaded;
  chrome.debugger.onEvent.addListener((_, method, { requestId }) => {
    if (method === "Fetch.requestPaused") send("Fetch.continueRequest", { requestId });
    if (method === "Page.frameStoppedLoading") loaded();
  });

  globalThis.navigate = (url) =>
    new Promise((resolve, reject) => {
      loaded = resolve;
      send("Page.navigate", { url }).catch(reject);
    });

  globalThis.fill = async (text) => {
    await evaluate(`document.querySelector("input").select()`);
    const keys = [...text].flatMap((key) => [
      { type: "keyDown", key, text: key },
      { type: "keyUp", key },
    ]);
    await Promise.all(keys.map((key) => send("Input.dispatchKeyEvent", key)));
    if ((await evaluate(`document.querySelector("input").value`)) !== text) throw new Error("the text did not arrive");
  };
})();
