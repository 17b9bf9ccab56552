// The package is pinned: 1.6, which has types of its own, crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file, unless another descriptor holds it. */
  export function tryLock(fd: number): boolean
}
