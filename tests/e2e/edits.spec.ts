import { expect } from '@playwright/test'
import { openSampleIn, picture, test } from './fixtures'

function controlsOf(page) {
  const rows = page.locator('.binder li')
  const button = (name, within = page) => within.getByRole('button', { name, exact: true })
  return {
    rows,
    button,
    dialog: page.getByRole('dialog'),
    undo: () =>
      page
        .locator('.toast')
        .getByRole('button', { name: /^(撤销|Undo)$/ })
        .click(),
    async choose(row, item) {
      await rows.filter({ hasText: row }).getByRole('button').first().click({ button: 'right' })
      await page.getByRole('menuitem', { name: item }).click()
    },
  }
}

test('a merge is undone, at once or after a reload, and keeps what was typed since', async ({ launch }) => {
  const fubi = await launch()
  const { page } = fubi
  const desk = await openSampleIn(fubi)
  const { rows, button, dialog, undo, choose } = controlsOf(page)
  await choose('2 塘差', '与下一章合并')
  await expect(desk.editor).toContainText('姜汤')
  await undo()
  await expect(rows.nth(3)).toContainText('3 哑铃')
  await expect(desk.editor).not.toContainText('姜汤')

  await choose('2 塘差', '与下一章合并')
  await expect(desk.editor).toContainText('姜汤')
  await desk.editor.locator('p').last().click()
  await page.keyboard.press('End')
  await page.keyboard.insertText('合并后添的一句。')
  await desk.saved()
  await page.reload()
  await button('撤销对书稿的改动…').click()
  await expect(dialog).toContainText('把“哑铃”并入“塘差”')
  await picture(page, 'edits')
  await button('撤销', dialog).dblclick()
  await expect(dialog).toContainText('没有可撤销的改动')
  await button('关闭', dialog).click()
  await page.getByRole('button', { name: '3 哑铃' }).click()
  await expect(desk.editor).toContainText('合并后添的一句。')
})

test('a chapter that comes back from the trash is in its volume, though that was moved', async ({ launch }) => {
  const fubi = await launch()
  const { page, call } = fubi
  const { workId } = (await openSampleIn(fubi)).ref
  const { rows, button, dialog, choose } = controlsOf(page)
  const chapters = await call('chapters.list', { workId })
  await call('volumes.start', { workId, chapterId: chapters[2].id, title: '下卷' })
  await choose('1 空棚', '移到废纸篓')
  await expect(rows).toHaveCount(5)
  await call('volumes.move', { workId, volumeId: chapters[0].volumeId, position: 3 })
  await button('废纸篓').click()
  await dialog.getByRole('button', { name: /恢复|放回/ }).click()
  await expect(rows).toContainText(['下卷', '哑铃', '十二座坟', chapters[0].volume, '空棚', '塘差'])
})

test('what a chapter keeps from the writer is still kept after a split and after a merge', async ({ launch }) => {
  const fubi = await launch()
  const { page, call } = fubi
  const desk = await openSampleIn(fubi)
  const { rows, button, choose } = controlsOf(page)
  const leftOut = desk.panel.getByRole('region', { name: '没有带上的' })
  await call('chapters.setText', { ...desk.ref, text: '罗三更上了塘。\n罗三更又下来了。' })
  await desk.tab('上下文')
  await desk.panel.locator('summary', { hasText: '罗三更' }).first().click()
  await button('本章不带').click()
  await expect(leftOut).toContainText('罗三更你排除的')

  await desk.select('又下来了')
  await button('从这一段起另作一章').click()
  await expect(rows).toHaveCount(6)
  await rows.last().getByRole('button').first().click()
  await expect(desk.editor).toHaveText('罗三更又下来了。')
  await expect.soft(leftOut).toContainText('罗三更你排除的')
  await choose('3 哑铃', '与下一章合并')
  await expect(desk.editor).toContainText('罗三更上了塘。')
  await expect(leftOut).toContainText('罗三更你排除的')
})

test('undoing a replacement leaves no new word where a split and a restore have doubled a paragraph', async ({
  launch,
}) => {
  const fubi = await launch()
  const { page, call } = fubi
  const desk = await openSampleIn(fubi)
  const { workId } = desk.ref
  const { button, dialog } = controlsOf(page)
  await call('chapters.setText', { ...desk.ref, text: '陈九来了。\n陈九走了。' })
  const [{ id: versionId }] = await call('versions.list', desk.ref)
  const blockId = (await call('chapters.text', desk.ref)).doc.content[1].attrs.id
  const later = { workId, chapterId: (await call('structure.split', { ...desk.ref, blockId })).id }
  await call('versions.restore', { ...desk.ref, versionId })
  const { doc, revision } = await call('chapters.text', later)
  doc.content[0].content[0].text = '陈九终于走了。'
  await call('chapters.save', { ...later, doc, baseRevision: revision })

  await page.keyboard.press('ControlOrMeta+Shift+f')
  await page.keyboard.insertText('陈九')
  await page.getByLabel('替换为').fill('王五')
  await button('全书替换…').click()
  await button('替换 3 处', dialog).click()
  await expect(desk.editor).toContainText('王五')
  await button('撤销替换').click()
  await expect(desk.editor).toContainText('陈九来了。')
  const read = () => Promise.all([desk.ref, later].map(async (ref) => (await call('chapters.text', ref)).plain))
  await expect.poll(read).toEqual(['陈九来了。\n陈九走了。', '陈九终于走了。'])
})

const stories = {
  zh: {
    name: '云',
    fresh: '岚',
    text: ['云曰：“云长何在？”', '云长云游四方。云大怒。', '云笑而不答。'],
    other: '云长',
    meant: '云大',
    after: ['岚曰：“云长何在？”', '云长云游四方。云大怒。'],
  },
  en: {
    name: 'Will',
    fresh: 'Tom',
    text: ['“Will you stay?” asked Will.', 'Will Jane come? Will hoped so.', 'Will nodded.'],
    other: 'Will you',
    after: ['“Will you stay?” asked Tom.', 'Will Jane come? Will hoped so.'],
  },
}

for (const [language, { name, fresh, text, other, meant, after }] of Object.entries(stories)) {
  test(`a rename leaves other words and unticked places, and its undo names what it left (${language})`, async ({
    launch,
  }) => {
    const { page, call } = await launch(language)
    const { dialog, undo } = controlsOf(page)
    const { id: workId } = await call('works.create', { title: 'Book', language })
    await call('entities.create', { workId, name, type: 'character' })
    for (const title of ['B', 'C']) await call('chapters.create', { workId, title })
    const refs = (await call('chapters.list', { workId })).map(({ id }) => ({ workId, chapterId: id }))
    for (const [at, ref] of refs.entries()) await call('chapters.setText', { ...ref, text: text[at] })
    const read = (count) =>
      Promise.all(refs.slice(0, count).map(async (ref) => (await call('chapters.text', ref)).plain))
    await page.locator('.book').click()
    await page
      .locator('.views')
      .getByRole('button', { name: /设定|Bible/ })
      .click()
    await page
      .locator('.entity-head')
      .getByRole('button', { name: /更多操作|More/ })
      .click()
    await page.getByRole('menuitem', { name: /全书改名|Rename everywhere/ }).click()
    await dialog.getByRole('textbox').fill(fresh)

    await expect(dialog.getByRole('checkbox', { name: other, exact: true })).not.toBeChecked()
    if (meant) await dialog.getByRole('checkbox', { name: meant, exact: true }).uncheck()
    else {
      await dialog.getByRole('button', { name: 'Show each place of “Will”' }).click()
      await dialog.getByRole('checkbox', { name: /hoped so/ }).uncheck()
    }
    await expect(dialog.getByRole('status')).toContainText('2')
    await picture(page, `rename-${language}`)
    await dialog.getByRole('button', { name: /^(改名|Rename)$/ }).click()
    await expect(dialog).toHaveCount(0)
    expect(await read(2)).toEqual(after)

    await call('structure.delete', refs[2])
    await undo()
    await expect(dialog.getByRole('alert').first()).toContainText(/在废纸篓里|In the trash/)
    await picture(page, `undo-left-${language}`)
    const undoRow = (row) => dialog.getByRole('button', { name: /^(撤销|Undo)$/ }).nth(row)
    await undoRow(0).click()
    await expect(undoRow(1)).toHaveCount(0)
    await undoRow(0).click()
    await expect(undoRow(0)).toHaveCount(0)
    expect(await read(3)).toEqual(text)
  })
}
