import './find.css'
import { CaseSensitive, WholeWord, X } from 'lucide-react'
import { useEffect, useRef, type KeyboardEvent } from 'react'
import { longestQuery } from '@shared/contract/search'
import { useCommands } from '../../../app/commands'
import { isComposing } from '../../../app/keys'
import { useTranslation } from '../../../i18n'
import { IconButton } from '../../../ui/Button'
import { Segments } from '../../../ui/Segments'
import { closeFind, stepThrough, useFind, useFindQuery } from './find-state'
import { InBook, LastReplacement } from './InBook'
import { InChapter } from './InChapter'

const oneLine = (text: string) => text.replaceAll('\t', ' ')

export function FindPane() {
  const { t } = useTranslation()
  const { scope, text, replacement, matchCase, wholeWords, focusRequests, manuscript } = useFind()
  const asked = useFindQuery()
  const box = useRef<HTMLInputElement>(null)
  useEffect(() => box.current?.select(), [focusRequests])

  const step = (forward: boolean) => manuscript && asked && stepThrough(manuscript.editor, asked.finder, forward)
  useCommands([
    { label: t('find.next'), keys: '$mod+KeyG', menu: 'edit', run: () => step(true) },
    { label: t('find.previous'), keys: '$mod+Shift+KeyG', menu: 'edit', run: () => step(false) },
  ])
  function onKeyDown({ key, shiftKey, target, nativeEvent }: KeyboardEvent): void {
    if (isComposing(nativeEvent) || (target as Element).closest('dialog')) return
    if (key === 'Escape') closeFind()
    if (key === 'Enter' && target === box.current) step(!shiftKey)
  }

  return (
    <section className="find stack" role="search" aria-label={t('find.title')} onKeyDown={onKeyDown}>
      <header className="row">
        <Segments
          label={t('find.scope')}
          value={scope ?? 'chapter'}
          options={(['chapter', 'book'] as const).map((each) => [each, t(`find.scopes.${each}`)])}
          onChange={(chosen) => useFind.setState({ scope: chosen })}
        />
        <span className="spacer" />
        <IconButton
          icon={CaseSensitive}
          label={t('find.matchCase')}
          aria-pressed={matchCase}
          onClick={() => useFind.setState({ matchCase: !matchCase })}
        />
        <IconButton
          icon={WholeWord}
          label={t('find.wholeWords')}
          aria-pressed={wholeWords}
          onClick={() => useFind.setState({ wholeWords: !wholeWords })}
        />
        <IconButton icon={X} label={t('app.close')} onClick={closeFind} />
      </header>
      <input
        ref={box}
        className="input"
        aria-label={t('find.words')}
        placeholder={t('find.words')}
        maxLength={longestQuery}
        value={text}
        onChange={({ target }) => useFind.setState({ text: oneLine(target.value) })}
      />
      <input
        className="input"
        aria-label={t('find.replacement')}
        placeholder={t('find.replacement')}
        maxLength={longestQuery}
        value={replacement}
        onChange={({ target }) => useFind.setState({ replacement: oneLine(target.value) })}
      />
      {scope === 'book' && <LastReplacement />}
      {!asked && <p className="muted">{t(scope === 'book' ? 'find.bookHint' : 'find.chapterHint')}</p>}
      {asked && scope === 'book' && <InBook query={asked.query} />}
      {asked && scope === 'chapter' && manuscript && <InChapter manuscript={manuscript} finder={asked.finder} />}
    </section>
  )
}
