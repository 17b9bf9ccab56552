import { Plus } from 'lucide-react'
import { useState } from 'react'
import type { Secret } from '@shared/contract/secrets'
import { groupBy } from '@shared/group-by'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { Empty } from '../../ui/Empty'
import { TextField } from '../../ui/Field'
import { Menu } from '../../ui/Menu'
import { More, pageSize } from '../../ui/Paged'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { EntityField, SinceField, sinceIn, useEntries } from '../memory/inputs'
import { QuoteLink, retract } from '../memory/Stamp'

const mostPeople = 30

interface Editing {
  secret?: string
  name?: string
  belief?: Secret['beliefs'][number]
}

/** Records what someone knows or believes. One that is changed in its own chapter is corrected; in another, it is new. */
function BeliefDialog({ secret, name, belief, onClose }: Editing & { onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, idAt } = useWork()
  const { position } = useAsOf()
  const { idOf } = useEntries()
  async function run(value: FormValues): Promise<void> {
    const [since, instead] = [sinceIn(value), value('instead').trim() || null]
    const corrects = belief && (instead === belief.instead || since === idAt(belief.position))
    await call('secrets.record', {
      workId,
      secret: secret ?? value('secret'),
      entityId: idOf(name ?? value('who')),
      instead,
      since,
      beliefId: corrects ? belief.id : undefined,
    })
  }
  return (
    <Dialog
      title={name ?? t(secret ? 'secrets.addPerson' : 'secrets.add')}
      onClose={onClose}
      submit={{ label: t('app.save'), run }}
    >
      {secret ? <p>{secret}</p> : <TextField name="secret" label={t('secrets.secret')} required maxLength={200} />}
      {!name && <EntityField name="who" label={t('secrets.who')} required />}
      <TextField
        name="instead"
        label={t('secrets.instead')}
        hint={t('secrets.insteadHint')}
        defaultValue={belief?.instead ?? ''}
        maxLength={200}
      />
      <SinceField position={belief?.position ?? position} />
      {belief && <QuoteLink position={belief.position} quote={belief.quote} />}
      {belief && (
        <div>
          <Button kind="quiet" onClick={() => (retract(workId, belief.id), onClose())}>
            {t('bible.remove')}
          </Button>
        </div>
      )}
    </Dialog>
  )
}

function RewordDialog({ secret, others, onClose }: { secret: string; others: string[]; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const run = (value: FormValues) => call('secrets.reword', { workId, secret, words: value('words') })
  return (
    <Dialog title={t('secrets.reword')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <TextField
        name="words"
        label={t('secrets.secret')}
        hint={t('secrets.rewordHint')}
        defaultValue={secret}
        suggestions={others}
        required
        maxLength={200}
      />
    </Dialog>
  )
}

/** A grid of who knows what, as of the slider. */
export function Secrets() {
  const { t } = useTranslation()
  const { workId, nameAt } = useWork()
  const { data: all } = useRead('secrets.list', useAsOf().input, keepingPrevious)
  const [count, setCount] = useState(pageSize)
  const [editing, setEditing] = useState<Editing>()
  const [rewording, setRewording] = useState<string>()
  if (!all) return null
  const secrets = all.toReversed().slice(0, count)
  const people = [
    ...groupBy(
      secrets.flatMap(({ beliefs }) => beliefs),
      ({ name }) => name,
    ),
  ]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, mostPeople)
    .map(([name]) => name)
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t('secrets.add')}
    </Button>
  )
  function cell({ secret, beliefs }: Secret, name: string) {
    const belief = beliefs.find((each) => each.name === name)
    const stance = !belief ? 'unaware' : belief.instead === null ? 'knows' : 'misled'
    return (
      <td key={name}>
        <button
          type="button"
          className={`belief ${stance}`}
          title={belief?.instead ?? belief?.quote ?? t('secrets.cell', { name, secret })}
          onClick={() => setEditing({ secret, name, belief })}
        >
          {belief && stance !== 'unaware' ? (
            <>
              {t(`secrets.${stance}`)}
              <small>{nameAt(belief.position)}</small>
            </>
          ) : (
            '·'
          )}
        </button>
      </td>
    )
  }
  return (
    <div className="view-body">
      {all.length === 0 ? (
        <Empty title={t('secrets.empty')} action={add}>
          {t('secrets.emptyHint')}
        </Empty>
      ) : (
        <div className="view-column wide">
          <div>{add}</div>
          <div className="card who-knows">
            <table aria-label={t('bible.part.secrets')}>
              <thead>
                <tr>
                  <th>{t('secrets.secret')}</th>
                  {people.map((name) => (
                    <th key={name}>{name}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {secrets.map((each) => (
                  <tr key={each.secret}>
                    <th scope="row">
                      <div className="row">
                        <span className="spacer">{each.secret}</span>
                        <Menu
                          label={t('bible.moreActions')}
                          items={[
                            [t('secrets.addPerson'), () => setEditing({ secret: each.secret })],
                            [t('secrets.reword'), () => setRewording(each.secret)],
                            [
                              t('bible.remove'),
                              () => act(() => call('secrets.reword', { workId, secret: each.secret, words: null })),
                            ],
                          ]}
                        />
                      </div>
                    </th>
                    {people.map((name) => cell(each, name))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          <More shown={secrets.length} total={all.length} onMore={setCount} />
        </div>
      )}
      {editing && <BeliefDialog {...editing} onClose={() => setEditing(undefined)} />}
      {rewording && (
        <RewordDialog
          secret={rewording}
          others={all.map(({ secret }) => secret)}
          onClose={() => setRewording(undefined)}
        />
      )}
    </div>
  )
}
