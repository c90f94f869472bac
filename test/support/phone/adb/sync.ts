import type { Phone } from '../phone.ts';
import { exactReader, tagged, tagOf, type ReadExactly } from './bytes.ts';
import type { Channel } from './channel.ts';

const FILE_MODE = 0o100644;
const CHUNK_BYTES = 65_536;
const FOLDER_MODE = 0o040771;
const NO_SPACE = Buffer.from('write failed: No space left on device');

/** The part of file sync, version 1, that `adb push`, `adb pull` and chromedriver use. */
export async function serveSync(phone: Phone, channel: Channel) {
  const read = exactReader(channel);
  for (let header = await read(8); tagOf(header) !== 'QUIT'; header = await read(8)) {
    const request = tagOf(header);
    const argument = (await read(header.readUInt32LE(4))).toString();
    phone.log.push(`sync ${request} ${argument}`);
    if (request === 'STAT') {
      const file = phone.files.get(argument);
      const isFolder = /^\/data\/local\/tmp\/?$/.test(argument);
      channel.write(tagged('STAT', file ? FILE_MODE : isFolder ? FOLDER_MODE : 0, file?.length ?? 0, 0));
    } else if (request === 'SEND') {
      const content = await receiveFile(read);
      // The argument is "path,mode".
      if (!phone.diskFull) phone.files.set(argument.slice(0, argument.lastIndexOf(',')), content);
      channel.write(
        phone.diskFull ? Buffer.concat([tagged('FAIL', NO_SPACE.length), NO_SPACE]) : tagged('OKAY', 0),
      );
    } else if (request === 'RECV') {
      const content = phone.files.get(argument) ?? Buffer.alloc(0);
      for (let at = 0; at < content.length; at += CHUNK_BYTES) {
        const chunk = content.subarray(at, at + CHUNK_BYTES);
        channel.write(Buffer.concat([tagged('DATA', chunk.length), chunk]));
      }
      channel.write(tagged('DONE', 0));
    } else {
      phone.unknown.push(`sync ${request}`);
      channel.write(tagged('FAIL', 0));
    }
  }
  channel.end();
}

async function receiveFile(read: ReadExactly) {
  const chunks = [];
  for (let header = await read(8); tagOf(header) === 'DATA'; header = await read(8)) {
    chunks.push(await read(header.readUInt32LE(4)));
  }
  return Buffer.concat(chunks);
}
