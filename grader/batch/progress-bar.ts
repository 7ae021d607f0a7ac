import cliProgress from "cli-progress";

/** A bar on standard error, which shows only on a terminal and clears itself. */
export function progressBar(): { update(done: number, total: number): void; stop(): void } {
  const bar = new cliProgress.SingleBar(
    {
      format: "Grading {bar} {value} of {total}, {duration_formatted}",
      barsize: 30,
      clearOnComplete: true,
      linewrap: true,
      gracefulExit: false,
    },
    cliProgress.Presets.shades_classic,
  );
  return {
    update: (done, total) => (done === 0 ? bar.start(total, 0) : bar.update(done)),
    stop: () => bar.stop(),
  };
}
