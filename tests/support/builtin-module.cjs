/* global module */
// Playwright reaches Electron's main process through this function, which the Node of an older Electron lacks.
process.getBuiltinModule ??= (name) => module.require(name)
