import { defineTool, makeNote, navigationTiming, say } from '../../panel/kit.js';

const LOCAL_HOST = /^(|localhost|\[(::1|f[cd].*)\]|(127|10)(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|0\.0\.0\.0)$|\.(localhost|local|test)$/;
const STAGING_WORD = /(?:^|[.-])(stag(?:e|ing)|stg|dev|develop|test|testing|qa|uat|sit|pre|preprod|preview|sandbox|beta|canary)\d*(?=[.-])/;

defineTool({
  id: 'environment',
  name: ['Environment', '运行环境'],
  about: ['Local, staging or production, and why', '判断是本地、预发还是生产环境'],
  open(view) {
    const { hostname, host, protocol } = location;
    const word = STAGING_WORD.exec(hostname)?.[1];
    let verdict = makeNote(say('Production: nothing in the address says otherwise', '生产环境：地址中没有其他环境的迹象'), 'bad');
    if (word) verdict = makeNote(say(`Staging: the host name has “${word}”`, `预发环境：主机名包含“${word}”`), 'warn');
    else if (LOCAL_HOST.test(hostname)) verdict = makeNote(say('Local: this machine or a private network', '本地环境：本机或内网地址'), 'good');
    view.show(verdict, view.facts(say('Details', '详情'), [
      [say('Host', '主机'), host],
      [say('Protocol', '协议'), `${protocol.slice(0, -1)} · ${navigationTiming()?.nextHopProtocol || '?'}`],
      [say('Viewport', '视口'), `${innerWidth} × ${innerHeight} @${devicePixelRatio}x`],
      [say('Language and time zone', '语言与时区'), `${navigator.language} · ${Intl.DateTimeFormat().resolvedOptions().timeZone}`],
      [say('Browser', '浏览器'), navigator.userAgent],
    ]));
  },
});
