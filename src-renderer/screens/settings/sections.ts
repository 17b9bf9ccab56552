import type { ParseKeys } from 'i18next'
import type { ComponentType } from 'react'
import { lazily } from '../../app/lazily'

/** The pages of Settings, in order. Each body is one or more `Section`s. */
export const sections = {
  models: { label: 'look.models', Body: lazily(() => import('./Models'), 'Models') },
  costs: { label: 'settings.costs', Body: lazily(() => import('./Costs'), 'Costs') },
  agents: { label: 'agents.title', Body: lazily(() => import('../skills/Agents'), 'Agents') },
  appearance: { label: 'settings.appearance', Body: lazily(() => import('./Appearance'), 'Appearance') },
  storage: { label: 'backups.tab', Body: lazily(() => import('../storage/StorageSettings'), 'StorageSettings') },
} satisfies Record<string, { label: ParseKeys; Body: ComponentType }>

export type SectionName = keyof typeof sections

export const sectionNames = Object.keys(sections) as SectionName[]
