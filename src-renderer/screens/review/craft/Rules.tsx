import { Plus } from 'lucide-react'
import { useState } from 'react'
import { ruleKinds, ruleLevels, type Rule, type RuleLevel } from '@shared/contract/rules'
import { clip } from '@shared/prose/text'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { announce } from '../../../app/undo'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Dialog, type FormValues } from '../../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../../ui/Field'
import { Menu } from '../../../ui/Menu'
import { Lessons } from '../../proposals/Lessons'

type Draft = Partial<Rule> & { level: RuleLevel }

function RuleDialog({ rule, onClose }: { rule: Draft; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [kind, setKind] = useState(rule.kind ?? 'guide')
  function save(value: FormValues) {
    const wording = { workId, kind, level: value('level') as RuleLevel, topic: value('topic'), text: value('text') }
    return rule.id ? call('rules.update', { ...wording, ruleId: rule.id }) : call('rules.add', wording)
  }
  return (
    <Dialog
      title={t(rule.id ? 'rules.edit' : 'rules.add')}
      onClose={onClose}
      submit={{ label: t('app.save'), run: save }}
    >
      <div className="field-row">
        <SelectField
          label={t('rules.kindLabel')}
          value={kind}
          options={ruleKinds.map((each) => [each, t(`rules.kind.${each}`)])}
          onChange={({ target }) => setKind(target.value as Rule['kind'])}
        />
        <SelectField
          label={t('rules.levelLabel')}
          name="level"
          defaultValue={rule.level}
          options={ruleLevels.map((each) => [each, t(`rules.level.${each}`)])}
        />
      </div>
      <TextArea
        label={t(kind === 'guide' ? 'rules.text' : 'rules.words')}
        hint={t(`rules.kindHint.${kind}`)}
        name="text"
        required
        maxLength={20_000}
        rows={4}
        defaultValue={rule.text}
      />
      {kind === 'guide' && (
        <TextField
          label={t('rules.topic')}
          hint={t('rules.topicHint')}
          name="topic"
          maxLength={200}
          defaultValue={rule.topic}
        />
      )}
    </Dialog>
  )
}

function RuleRow({ rule, onEdit }: { rule: Rule; onEdit: () => void }) {
  const { t } = useTranslation()
  const { workId, nameAt } = useWork()
  const { id: ruleId, kind, topic, text, genre, position, enabled, idle } = rule
  const update = (values: { enabled?: boolean; fromStart?: boolean }) =>
    act(() => call('rules.update', { workId, ruleId, ...values }))
  async function remove(): Promise<void> {
    await call('rules.setRemoved', { workId, ruleId, removed: true })
    announce(t('rules.removed'))
  }
  const tags = [
    kind !== 'guide' && t(`rules.kind.${kind}`),
    topic,
    genre,
    position > 0 && idle !== 'in_trash' && t('rules.after', { chapter: nameAt(position) }),
  ]
  return (
    <li className="row">
      <input
        type="checkbox"
        aria-label={t('rules.enabled')}
        checked={enabled}
        onChange={() => update({ enabled: !enabled })}
      />
      <span className={idle ? 'spacer muted' : 'spacer'}>{clip(text, 300)}</span>
      {tags.map(
        (tag, at) =>
          tag && (
            <span key={at} className="tag">
              {clip(tag, 24)}
            </span>
          ),
      )}
      {idle && idle !== 'off' && <span className="tag check">{t(`rules.idle.${idle}`)}</span>}
      <Menu
        label={t('rules.actions')}
        items={[
          [t('rules.edit'), onEdit],
          position > 0 && [t('rules.fromStart'), () => update({ fromStart: true })],
          [t('app.delete'), () => act(remove)],
        ]}
      />
    </li>
  )
}

export function Rules() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const rules = useRead('rules.list', { workId }).data
  const [editing, setEditing] = useState<Draft>()
  return (
    <>
      <h2>{t('rules.title')}</h2>
      <p className="muted">{t('rules.hint')}</p>
      {rules &&
        ruleLevels.toReversed().map((level) => {
          const own = rules.filter((rule) => rule.level === level)
          return (
            <section key={level} className="stack rule-level" aria-label={t(`rules.level.${level}`)}>
              <div className="row">
                <h3>{t(`rules.level.${level}`)}</h3>
                <span className="muted small spacer">{t(`rules.levelHint.${level}`)}</span>
                <Button icon={Plus} onClick={() => setEditing({ level })}>
                  {t('rules.add')}
                </Button>
              </div>
              {own.length > 0 && (
                <ul className="card divided">
                  {own.map((rule) => (
                    <RuleRow key={rule.id} rule={rule} onEdit={() => setEditing(rule)} />
                  ))}
                </ul>
              )}
            </section>
          )
        })}
      <section>
        <Lessons />
      </section>
      {editing && <RuleDialog rule={editing} onClose={() => setEditing(undefined)} />}
    </>
  )
}
