/** The first Janet that can name a function by a keyword. */
const [major, minor] = [1, 35];

export const oldestJanet: string = `${major}.${minor}.0`;

/** Janet code that ends a janet that is too old, before it meets anything that it cannot read. */
export const versionCheck: string = `(when (< (tuple ;(map scan-number (string/split "." janet/version))) [${major} ${minor}])
  (eprint "error: Janet " janet/version " is too old: Jolt needs ${oldestJanet} or later")
  (os/exit 1))
`;
