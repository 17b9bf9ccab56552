// An Electron app that does nothing but show the page in the folder that BARE_PAGE names.
const { app, BrowserWindow } = require('electron')

app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadFile(process.env.BARE_PAGE))
