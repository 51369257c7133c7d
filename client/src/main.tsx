import { createRoot } from "react-dom/client";
import { loadConfig } from "./api/config";
import { ignoreDoubleTaps } from "./lib/taps";
import { wordRefusals } from "./lib/validity";
import { Crash } from "./ui/Crash";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/screens.css";
import "./styles/coach.css";
import "./styles/today.css";

ignoreDoubleTaps();
wordRefusals();

const root = createRoot(document.getElementById("root") as HTMLElement);

try {
  await loadConfig();
  // Imported late: its modules read the addresses as they load.
  const { App } = await import("./App");
  root.render(<App />);
} catch (error) {
  root.render(<Crash error={error} />);
}

if (import.meta.env.PROD) navigator.serviceWorker?.register("service-worker.js");
