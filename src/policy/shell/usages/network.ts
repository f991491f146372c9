import { SSH_OPTIONS, type Table } from './usage.ts';

export const NETWORK_PROGRAMS: Table = {
  curl: {
    operands: 'url',
    options: {
      data: '-d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form -H --header',
      upload: '-T --upload-file',
      write: '-o --output -c --cookie-jar -D --dump-header',
      // What it cannot parse in this file, it prints.
      read: '-K --config',
      use: '-E --cert --key --cacert --netrc-file -b --cookie --unix-socket',
      url: '--url -x --proxy',
      text: `-X --request --oauth2-bearer -u --user -A --user-agent -e --referer -m --max-time -w --write-out -r --retry
        --connect-timeout --resolve --retry-delay --limit-rate -C`,
    },
  },
  wget: {
    operands: 'url',
    options: {
      data: '--post-data --body-data',
      upload: '--post-file --body-file',
      read: '-i --input-file',
      write: '-O --output-document -o -P --directory-prefix',
      text: '--header --password -U --user-agent -t -T --method',
    },
  },
  'iwr irm invoke-webrequest invoke-restmethod': {
    operands: 'url',
    options: { url: '-uri', data: '-body', upload: '-infile', write: '-outfile', text: '-method -headers' },
  },
  'http https xh': (line) => ({
    operands: 'data',
    first: /^\S+(?: -\S+)* [A-Z]+ /.test(line) ? undefined : 'url',
    options: { text: '-a --auth', write: '-o --output', url: 'GET POST PUT PATCH DELETE HEAD' },
  }),
  'nc ncat netcat telnet': { operands: 'url', options: { text: '-e -c -w -p -s -q -i -x --exec --sh-exec' } },
  'dig nslookup host ping whois ftp aria2c lynx': { operands: 'url', options: { text: '-c -t -W' } },
  sftp: { operands: 'url', options: SSH_OPTIONS },
};
