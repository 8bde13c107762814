/** The smallest real app, for the tests in tmux. It lists its inputs, and can be made to crash. */

import { main } from "../../lib/cli/program.ts";
import { runApp } from "../../lib/terminal/session.ts";
import { SystemTerminal } from "../../lib/terminal/terminal.ts";
import { drawLine, keyLine } from "../../lib/terminal/widgets.ts";

await main({
  name: "demo",
  help: "",
  options: {},
  run: (_, context) =>
    runApp(new SystemTerminal(context), (host) => {
      const seen = ["seen:"];
      return {
        draw(canvas) {
          canvas.write(0, 0, `pid ${Deno.pid} in ${canvas.width}x${canvas.height}`);
          canvas.write(0, 1, seen.join(" "));
          drawLine(canvas, 0, 2, keyLine([["Esc", "close"], ["x", "mark"]]));
        },
        handle(input) {
          const name = input.kind === "key" ? input.key : `${input.kind}@${input.x},${input.y}`;
          seen.push(name);
          if (name === "q") host.quit();
          if (name === "1") throw new Error("thrown in a handler");
          if (name === "2") Promise.reject(new Error("thrown in a promise"));
          if (name === "3") setTimeout(() => JSON.parse("thrown in a timer"));
        },
      };
    }),
});
