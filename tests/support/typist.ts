import { onTestFinished, vi } from 'vitest'
import { newBlockId } from '@shared/prose/document'

/** Stops the clock. The function that it returns moves it on. */
export function stopClock(now = Date.now()) {
  vi.useFakeTimers({ toFake: ['Date'], now })
  onTestFinished(() => vi.useRealTimers())
  return (ms) => vi.setSystemTime(Date.now() + ms)
}

/** Saves a text as the editor would: a paragraph for each line, blank ones too. */
export async function save({ call }, ref, text) {
  const { revision, doc: old } = await call('chapters.text', ref)
  const unused = old.content.map(({ attrs, content = [] }) => ({
    attrs,
    line: content.map((span) => span.text).join(''),
  }))
  const take = (at) => (at < 0 ? undefined : unused.splice(at, 1)[0]?.attrs)
  const lines = text.split('\n').map((line) => ({ line, attrs: take(unused.findIndex((each) => each.line === line)) }))
  const content = lines.map(({ line, attrs }) => ({
    type: 'paragraph',
    attrs: attrs ?? take(0) ?? { id: newBlockId() },
    ...(line && { content: [{ type: 'text', text: line }] }),
  }))
  return call('chapters.save', { ...ref, baseRevision: revision, doc: { type: 'doc', content } })
}

/** The texts of a chapter's versions, the latest first. */
export async function versionTexts({ call }, ref) {
  const texts = []
  for (const { id } of await call('versions.list', ref))
    texts.push(await call('versions.text', { ...ref, versionId: id }))
  return texts
}
