import { found } from '@shared/errors'
import type { Language } from '@shared/prose/text'
import type { Bench } from './bench'
import { bookFile } from './books'

export interface Novel {
  title: string
  file: string
  language: Language
  /** No list or threshold was fitted to it. */
  heldOut: boolean
  /** Model-labelled. Each is `name/alias/…`, with `†` and the position of the chapter where they die. */
  cast: string
}

export const novels: Novel[] = [
  {
    ...{ title: '三国演义', file: 'sanguo.utf8bom.txt', language: 'zh', heldOut: false },
    cast: '孙坚†7,董卓†9,典韦†16,吕布†19,孙策†29,袁绍†32,郭嘉†33,周瑜†57,庞统†63,关羽†77,曹操†78,张飞†81,刘备†85,诸葛亮†104,司马懿†108',
  },
  {
    ...{ title: '红楼梦', file: 'honglou-volumes.gb18030.txt', language: 'zh', heldOut: false },
    cast: '贾宝玉/宝玉,林黛玉/黛玉†98,薛宝钗/宝钗,王熙凤/凤姐†114,贾母†110,王夫人,邢夫人,薛姨妈,刘姥姥,史湘云/湘云,赵姨娘†113,贾雨村,袭人,晴雯†78,秦钟†16,贾瑞†12,尤二姐†69,尤三姐†66,贾政,贾琏,平儿,探春,大观园,怡红院,潇湘馆,荣国府',
  },
  {
    ...{ title: '西游记', file: 'xiyou-toc.gb18030.txt', language: 'zh', heldOut: true },
    cast: '孙悟空/悟空/行者/孙行者/孙大圣/美猴王,唐三藏/三藏/唐僧,猪八戒/八戒/猪悟能,沙和尚/沙僧/沙悟净,牛魔王,红孩儿,观世音,李天王,罗刹女,镇元子,花果山,水帘洞,金箍棒,南天门,雷音寺',
  },
  {
    ...{ title: '镜花缘', file: 'jinghuayuan.trad.utf8.txt', language: 'zh', heldOut: true },
    cast: '唐敖,林之洋,多九公,唐閨臣/閨臣,唐小山/小山,陰若花/若花,駱紅蕖/紅蕖,孟紫芝/紫芝,林婉如/婉如,廉錦楓,枝蘭音/蘭音,顏紫綃,師蘭言,徐承志,武后,徐敬業†3,君子國,女兒國,小蓬萊',
  },
  {
    ...{ title: 'Pride and Prejudice', file: 'pride-and-prejudice.txt', language: 'en', heldOut: false },
    cast: 'Elizabeth/Lizzy/Eliza,Jane,Darcy,Bingley,Wickham,Collins,Lydia,Kitty,Mary,Charlotte,Bennet,Gardiner,Lady Catherine,Longbourn,Netherfield,Pemberley,Meryton',
  },
  {
    ...{ title: 'Moby-Dick', file: 'moby-dick.txt', language: 'en', heldOut: false },
    cast: 'Ahab,Ishmael,Queequeg,Starbuck,Stubb,Flask,Tashtego,Daggoo,Pip,Fedallah†134,Peleg,Bildad,Radney†54,Pequod,Nantucket,Moby Dick',
  },
  {
    ...{ title: 'A Tale of Two Cities', file: 'tale-of-two-cities.txt', language: 'en', heldOut: true },
    cast: 'Lorry,Lucie,Manette,Charles Darnay/Darnay,Sydney Carton/Carton,Defarge,Stryver,Cruncher/Jerry,Pross,Barsad,Gabelle,Gaspard†21,Foulon†28,Tellson',
  },
  {
    ...{ title: 'Treasure Island', file: 'treasure-island.md', language: 'en', heldOut: true },
    cast: 'Jim Hawkins/Jim/Hawkins,John Silver/Silver,Livesey,Trelawney,Smollett,Ben Gunn,Billy Bones†3,Pew†5,Redruth†18,Israel Hands†26,Gray,Morgan,Hunter†22,Joyce†21,Flint†0',
  },
]

export interface OpenNovel extends Novel {
  workId: string
  /** Its numbered chapters. */
  chapters: { chapterId: string; position: number; text: string }[]
}

const opened = new WeakMap<Novel, OpenNovel>()

/** Imports a novel once. Undefined if FUBI_BOOKS lacks it. */
export async function openNovel({ call }: Bench, novel: Novel): Promise<OpenNovel | undefined> {
  const bytes = bookFile(novel.file)
  if (!bytes || opened.has(novel)) return opened.get(novel)
  const { importId } = await call('import.open', { files: [{ name: novel.file, base64: bytes.toString('base64') }] })
  const workId = found((await call('import.commit', { importId })).work, 'work').id
  const chapters: OpenNovel['chapters'] = []
  for (const { id: chapterId, kind, position } of await call('chapters.list', { workId })) {
    if (kind === 'regular')
      chapters.push({ chapterId, position, text: (await call('chapters.text', { workId, chapterId })).plain })
  }
  opened.set(novel, { ...novel, workId, chapters })
  return opened.get(novel)
}

export interface Member {
  name: string
  aliases?: string[]
  facts?: { field: string; value: string; chapter?: number }[]
}

/** The novel's cast as a bible file's entities. 三国演义 also has its list of 1,066. */
export function castOf({ cast, file, chapters }: OpenNovel): Member[] {
  const labelled = cast.split(',').map((entry): Member => {
    const [names = '', death] = entry.split('†')
    const [name = '', ...aliases] = names.split('/')
    const facts = death ? [{ field: 'status', value: 'dead', chapter: chapters[Number(death) - 1]?.position }] : []
    return { name, aliases, facts }
  })
  const list = file.startsWith('sanguo') && bookFile('sanguo.cast.json')
  if (!list) return labelled
  const everyone = JSON.parse(list.toString()) as Member[]
  return everyone.map((member) => ({
    ...member,
    facts: labelled.find(({ name }) => name === member.name)?.facts ?? [],
  }))
}
