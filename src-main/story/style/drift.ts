import { countLength, type Language } from '@shared/prose/text'
import { distanceFrom, habitsOf, type Counts } from './habits'

export const usualThreshold = 70

/** A shorter paragraph shows too few habits to judge. */
export const shortestScored = { zh: 16, en: 10 }
/** With fewer paragraphs of the author's than this, their usual spread is unknown. */
const fewestProbes = 8

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

/**
 * Scores a paragraph by how far it stands from the author's habits, against how far their own paragraphs of that
 * length do: 20 is their usual, and each further 20 is one standard deviation. Undefined if there are too few `probes`.
 */
export function driftScorer(habits: Counts, probes: readonly string[], language: Language) {
  if (probes.length < fewestProbes) return undefined
  const distance = distanceFrom(habits)
  const pointOf = (text: string, among: boolean) => ({
    x: Math.log(countLength(text, language)),
    y: Math.log(Math.max(1, distance(habitsOf(text, language), among))),
  })
  const points = probes.map((text) => pointOf(text, true))
  const [x0, y0] = [mean(points.map(({ x }) => x)), mean(points.map(({ y }) => y))]
  // Paragraphs that are all of one length say little of the slope, so it leans towards the usual one.
  const lean = { slope: 0.5, weight: 0.05 }
  const slope =
    (mean(points.map(({ x, y }) => (x - x0) * (y - y0))) + lean.slope * lean.weight) /
    (mean(points.map(({ x }) => (x - x0) ** 2)) + lean.weight)
  const excess = ({ x, y }: { x: number; y: number }) => y - y0 - slope * (x - x0)
  const spread = Math.max(0.1, Math.sqrt(mean(points.map((point) => excess(point) ** 2))))
  return (paragraph: string): number =>
    Math.round(Math.min(100, Math.max(0, 20 + (20 * excess(pointOf(paragraph, false))) / spread)))
}
