import { Signpost } from 'lucide-react'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useCommands } from '../../app/commands'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Thinking } from '../../ui/Thinking'
import { useChapter } from '../chapter/open-chapter'

/** For a chapter with neither beats nor text: three ways in which it could go. */
export function Directions() {
  const { t } = useTranslation()
  const { ref, work } = useChapter()
  const directions = useRead('briefs.get', ref).data?.directions ?? []
  const [thinking, run] = useAction()
  const label = t(directions.length > 0 ? 'directions.again' : 'directions.ask')
  const suggest = () => run(() => call('briefs.suggest', ref))
  useCommands([!thinking && { label, run: suggest }])
  return (
    <section className="directions stack" aria-label={t('directions.ask')}>
      {directions.map(({ title, beats, hook }, direction) => (
        <Card
          key={direction}
          title={title}
          status={
            <Button onClick={() => act(() => call('briefs.follow', { ...ref, direction }))}>
              {t('directions.follow')}
            </Button>
          }
        >
          <ol lang={work.language}>
            {beats.map((beat, at) => (
              <li key={at}>{beat}</li>
            ))}
          </ol>
          {hook && <p className="muted">{t('directions.hook', { hook })}</p>}
        </Card>
      ))}
      {thinking ? (
        <Thinking onStop={() => act(() => call('drafts.stop', ref))} />
      ) : (
        <div className="row">
          <Button icon={Signpost} onClick={suggest}>
            {label}
          </Button>
        </div>
      )}
    </section>
  )
}
