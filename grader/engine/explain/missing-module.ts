import type { MissingImport, Raised } from "../../runners/protocol.ts";

const WHY_MISSING: [modules: RegExp, why: string][] = [
  [
    /^(_?(winsound|winreg|msvcrt|winapi|overlapped|msi)|msilib|nt|asyncio\.windows_\w+)\b/,
    "is in the standard library, but only on Windows",
  ],
  [
    /^_?(curses|fcntl|grp|pwd|readline|resource|termios|tty)\b/,
    "is in the standard library, but only on some systems",
  ],
  [/^_?(tkinter|turtle)\b/, "is in the standard library, but needs a screen"],
  [
    /^(aifc|asynchat|asyncore|audioop|binhex|cgi|cgitb|chunk|crypt|distutils|imghdr|imp|lib2to3|mailcap|nis|nntplib|ossaudiodev|pipes|smtpd|sndhdr|spwd|sunau|telnetlib|uu|xdrlib)\b/,
    "has been removed from Python's standard library",
  ],
  [
    /^(colorama|emoji|matplotlib|numpy|pandas|PIL|pygame|pytest|requests|rich|scipy|sympy|tabulate|termcolor)\b/,
    "is a separate package, not part of the standard library",
  ],
];

/** Why a module that works on the student's computer is not there when the code is graded, if that is known. */
function whyMissing(name: string): string | undefined {
  for (const [modules, why] of WHY_MISSING) {
    const module = modules.exec(name)?.[0];
    if (module) return `${module} ${why}`;
  }
  return undefined;
}

/** Advice on an error that came of importing or using such a module. */
export function missingModuleAdvice({ type, message }: Raised): string | undefined {
  if (type !== "ImportError" && type !== "ModuleNotFoundError") return undefined;
  const [, imported, used] = /^No module named '([\w.]+)'|^([\w.]+) is not available/.exec(message) ?? [];
  const why = whyMissing(message === "win32 only" ? "asyncio.windows_events" : (imported ?? used ?? ""));
  return why && `${why}, so graded code cannot rely on it. Remove the import and the lines that use it.`;
}

/** The note on an import that failed and was let pass. */
export function describeMissingImport({ file, line, name, isUsed }: MissingImport): string {
  const why = whyMissing(name);
  const what = `Line ${line} of ${file} imports ${name}, which is not available here${why ? `: ${why}` : ""}.`;
  return isUsed
    ? `${what} That costs nothing unless a case runs a line that uses it.`
    : `${what} Nothing uses it, so that costs nothing. Your editor may have added the import: remove it.`;
}
