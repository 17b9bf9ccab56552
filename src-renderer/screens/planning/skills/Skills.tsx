import './skills.css'
import { FileUp, Plus } from 'lucide-react'
import { useState } from 'react'
import type { ListedAgent } from '@shared/contract/agents'
import type { SkillFile } from '@shared/contract/skill-file'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useTyped } from '../../../app/kept'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { announce } from '../../../app/undo'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { saveFile } from '../../../ui/download'
import { Menu } from '../../../ui/Menu'
import { Suggestions } from '../../proposals/Suggestions'
import { chooseSkillFile, ImportSkill, type Inspected } from './ImportSkill'
import { SkillContract } from './SkillContract'
import { editSkill, SkillEditor, useSkillDraft } from './SkillEditor'
import { SkillForm } from './SkillForm'

function Skill({ name, own, skill }: ListedAgent & { skill: SkillFile }) {
  const { t } = useTranslation()
  const { work } = useWork()
  const title = skill.title ?? skill.name
  async function remove(): Promise<void> {
    await call('agents.activate', { name, version: 0 })
    announce(t('skills.removed', { title }))
  }
  const copy = { ...skill, name: `${skill.name}-copy`, title: t('skills.copyOf', { title }) }
  return (
    <div className="stack skill">
      <div className="row">
        <h2>{title}</h2>
        {skill.genre && <span className="tag">{skill.genre}</span>}
        <span className="spacer" />
        <Menu
          label={t('app.more')}
          items={[
            own && [t('skills.edit'), () => editSkill(skill, false)],
            [t('skills.copy'), () => editSkill(copy, true)],
            [
              t('skills.export'),
              () => act(async () => saveFile(await call('skills.export', { name, language: work.language }))),
            ],
            own && [t('app.delete'), () => act(remove)],
          ]}
        />
      </div>
      {skill.description && <p>{skill.description}</p>}
      <SkillContract {...skill} />
      <SkillForm skill={skill} />
      <Suggestions sources={['skill']} label={title} />
    </div>
  )
}

export function Skills() {
  const { t } = useTranslation()
  const { language } = useWork().work
  const listed = useRead('agents.list', { language }).data ?? []
  const skills = listed.flatMap(({ skill, ...agent }) => (skill ? { ...agent, skill } : []))
  const [chosen, setChosen] = useTyped('skill')
  const [inspected, setInspected] = useState<Inspected>()
  const { draft } = useSkillDraft()
  const open = skills.find(({ name }) => name === (chosen || 'skill:names')) ?? skills[0]
  return (
    <div className="two-panes">
      <nav className="stack" aria-label={t('planning.part.skills')}>
        {skills.map(({ name, skill }) => (
          <button
            key={name}
            className="one-line"
            aria-current={!draft && name === open?.name}
            disabled={Boolean(draft)}
            onClick={() => setChosen(name)}
          >
            {skill.title ?? skill.name}
          </button>
        ))}
        <Button icon={Plus} disabled={Boolean(draft)} onClick={() => editSkill({}, true)}>
          {t('skills.write')}
        </Button>
        <Button icon={FileUp} onClick={() => chooseSkillFile(setInspected)}>
          {t('skills.import')}
        </Button>
      </nav>
      {draft ? (
        <SkillEditor draft={draft} taken={skills.map(({ skill }) => skill.name)} onSaved={setChosen} />
      ) : (
        open && <Skill key={`${open.name} ${open.version}`} {...open} />
      )}
      {inspected && <ImportSkill {...inspected} onSaved={setChosen} onClose={() => setInspected(undefined)} />}
    </div>
  )
}
