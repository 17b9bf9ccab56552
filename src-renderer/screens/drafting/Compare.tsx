import { mostTakes, type Candidate } from '@shared/contract/drafts'
import { isSceneBreak, linesOf } from '@shared/prose/document'
import { describeFailure, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { draftName, lengthOfText } from '../chapter/draft-words'
import { useChapter } from '../chapter/open-chapter'
import { useDraftingForms } from './drafting-state'
import { useDraftText } from './streams'

function Take({ take }: { take: Candidate }) {
  const { t } = useTranslation()
  const { work, drafts, draft, show } = useChapter()
  const text = useDraftText(take)
  const name = draftName(drafts, take.id)
  function choose(): void {
    show(take.id)
    useDraftingForms.setState({ comparingIn: null })
  }
  return (
    <section className="take" aria-label={name} aria-current={take === draft} onClick={() => show(take.id)}>
      <header className="row wrap">
        <strong>{name}</strong>
        <small className="muted spacer">{lengthOfText(text, work.language)}</small>
        <Button onClick={choose}>{t('drafting.choose')}</Button>
      </header>
      <div className={take.state === 'streaming' ? 'prose streaming' : 'prose'}>
        {linesOf(text).map((line, at) => (isSceneBreak(line) ? <hr key={at} /> : <p key={at}>{line}</p>))}
      </div>
      {take.failure && <p className="broke-off">{describeFailure(take.failure)}</p>}
    </section>
  )
}

/** The latest undecided drafts in columns, and the one that the action bar acts on, which is marked. */
export function Compare({ takes, shownId }: { takes: readonly Candidate[]; shownId: string }) {
  const shown = takes.filter(({ id }, at) => id === shownId || at >= takes.length - mostTakes)
  return (
    <div className="compare">
      {shown.map((take) => (
        <Take key={take.id} take={take} />
      ))}
    </div>
  )
}
