import { biblePhrases } from './bible'
import { causePhrases } from './causes'
import { contextPhrases } from './context'
import { craftPhrases } from './craft'
import { deskPhrases } from './desk'
import { editPhrases } from './edits'
import { errorPhrases } from './errors'
import { evaluationPhrases } from './evaluation'
import { exchangePhrases } from './exchange'
import { jobPhrases } from './jobs'
import { ledgerPhrases } from './ledger'
import { libraryPhrases } from './library'
import { memoryPhrases } from './memory'
import { outlinePhrases } from './outline'
import { parsingPhrases } from './parsing'
import { pastPhrases } from './past'
import { removedPhrases } from './removed'
import { reviewPhrases } from './review'
import { safetyPhrases } from './safety'
import { serialPhrases } from './serial'
import { settingsPhrases } from './settings'
import { shelfPhrases } from './shelf'
import { shellPhrases } from './shell'
import { skillPhrases } from './skills'
import { steeringPhrases } from './steering'
import { suggestionPhrases } from './suggestions'
import { writingPhrases } from './writing'

export const phrases = {
  ...biblePhrases,
  ...causePhrases,
  ...contextPhrases,
  ...craftPhrases,
  ...deskPhrases,
  ...editPhrases,
  ...errorPhrases,
  ...evaluationPhrases,
  ...exchangePhrases,
  ...jobPhrases,
  ...ledgerPhrases,
  ...libraryPhrases,
  ...memoryPhrases,
  ...outlinePhrases,
  ...parsingPhrases,
  ...pastPhrases,
  ...removedPhrases,
  ...reviewPhrases,
  ...safetyPhrases,
  ...serialPhrases,
  ...settingsPhrases,
  ...shelfPhrases,
  ...shellPhrases,
  ...skillPhrases,
  ...steeringPhrases,
  ...suggestionPhrases,
  ...writingPhrases,
}
