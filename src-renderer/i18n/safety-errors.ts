import { asSent, type Phrases } from './phrases'

export const safetyErrors = {
  disk_full: ['磁盘满了。已保存的内容都在；腾出一些空间，伏笔就会继续。', asSent],
  folder_read_only: ['伏笔无权写入 {{folder}}，其中的内容没有改动。', asSent],
  folder_missing: ['找不到文件夹 {{folder}}。', asSent],
  connection_lost: ['暂时连不上书房的数据库，伏笔正在重试。', asSent],
  server_unfit: ['这个数据库不能存放书房。{{message}}', asSent],
  archive_damaged: ['这份备份不完整或已损坏，书房没有改动。{{message}}', asSent],
  archive_too_new: ['这份备份来自更新版本的伏笔。请先升级伏笔。', asSent],
  backup_failed: ['升级前的备份没有成功，所以书房保持原样。{{message}}', asSent],
} satisfies Phrases
