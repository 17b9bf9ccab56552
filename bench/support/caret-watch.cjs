// Loaded into an Electron app ahead of its own code. Prints a line once its window shows a caret in an editor.
require('electron').app.on('web-contents-created', (_, page) =>
  page.once('dom-ready', async () => {
    await page.executeJavaScript(`new Promise(function look(resolve) {
      requestAnimationFrame(() => (document.activeElement?.matches('.ProseMirror') ? setTimeout(resolve) : look(resolve)))
    })`)
    console.log('caret')
  }),
)
