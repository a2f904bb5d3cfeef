import { execSync } from "node:child_process";

/**
 * The program that an environment variable names, or else the one on the path.
 * @type {(variable: string, program: string) => string}
 */
export const pathOf = (variable, program) =>
  process.env[variable] ?? `${execSync(`command -v ${program}`)}`.trim();
