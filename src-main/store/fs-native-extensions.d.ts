// Version 1.5 has no types of its own. `versionNotes` in package.json says why it is kept.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file, unless another descriptor holds it. */
  export function tryLock(fd: number): boolean
}
