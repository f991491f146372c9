# Written in the language of docs/policy.md. Each policy has one rule, so that an exception lifts one kind of thing.
# The examples are in test/policy/cases/.
policies:
  - name: credentials
    rules:
      - action: deny
        message: Printing, copying or sending a store of credentials
        when:
          path_access: read
          path_matches:
            - "{.ssh,.aws,.azure,.gnupg,.password-store,.oci}/**"
            - "id_{rsa,dsa,ecdsa,ed25519}*"
            # After `*`, a name is guarded anywhere, but a shell's pattern such as `.git*` is after it only in a home folder.
            - "{*,~*/}.{netrc,git-credentials,pgpass,my.cnf,mylogin.cnf,pypirc,vault-token,s3cfg,boto,dockercfg}"
            - "{*,~*/}.{terraformrc,databrickscfg,sentryclirc,authinfo}"
            - "{_netrc,.htpasswd,wallet.dat,key4.db,application_default_credentials.json}"
            - "*.{p12,pfx,ppk,jks,kdbx,keychain,keychain-db}"
            - "{AuthKey_*.p8,*firebase-adminsdk*.json,config/credentials/*.key,Cookies.binarycookies}"
            - "{key,privkey,private*,*-key,*_key,*.key}.pem"
            - "{server,private,tls,client,ca,master}.key"
            - "{service-account,service_account,serviceaccount,client_secret}*.json"
            - "~*/{.npmrc,.yarnrc.yml,.kube,.docker,.claude.json,.m2/settings.xml,.gradle/gradle.properties}"
            - "~*/{.kube/*,.bundle/config,.dbt/profiles.yml,.snowflake/*.toml,.snowsql/config,.nuget/NuGet/NuGet.Config}"
            # What any tool keeps in a home folder under such a name.
            - "~*/{.*,.config/*,.local/share/*}/*{credentials,credentials.json,credentials.toml,token,token.json,auth.json,netrc,api_key}"
            - "~*/.{,*.,*_,*-}{token,pass,password,secrets,credentials,api_key,wakatime.cfg}"
            - "~*/{,Downloads/}*.pem"
            - .kube/config
            - .docker/config.json
            - .config/{gcloud,op,doctl,rclone,github-copilot,sops,Bitwarden CLI}/**
            - .config/{gh,gh/hosts.yml,hub,glab-cli/config.yml,git/credentials,solana/id.json}
            - "{.cargo,.gem,.terraform.d}/credentials*"
            - "{.m2/settings-security.xml,.composer/auth.json,.codex/auth.json,.gemini/oauth_creds.json}"
            - .claude/.credentials.json
            - "{.cache/huggingface,.huggingface}/{token,stored_tokens}"
            - "{.kaggle/kaggle.json,.pulumi/credentials.json,.fly/config.yml,.mc/config.json,.streamlit/secrets.toml}"
            - .config/{containers/auth.json,composer/auth.json,netlify/config.json,stripe/config.toml,age/**}
            - .config/{argocd/config,hcloud/cli.toml,configstore/firebase-tools.json,helm/registry/config.json}
            - "{pypoetry/auth.toml,opencode/auth.json,ngrok/ngrok.yml,.supabase/access-token,.railway/config.json}"
            - "{com.vercel.cli/auth.json,.wrangler/config/*,.cloudflared/cert.pem,.electrum/wallets/**}"
            - /etc/{wireguard/*.conf,rancher/k3s/k3s.yaml,NetworkManager/system-connections/**}
            - "{Library/Keychains,.local/share/keyrings,.ethereum/keystore,Microsoft/Credentials}/**"
            - "{google-chrome,chromium,Chrome,Edge,Brave-Browser}/**/{Login Data,Cookies}"
            - "{.mozilla,Firefox,.thunderbird,Thunderbird}/**/{cookies.sqlite,logins.json}"
            - /etc/{shadow,shadow-,gshadow,master.passwd,krb5.keytab,ssh/ssh_host_*_key,ssl/private/**,kubernetes/admin.conf}
            - /proc/**/environ
            - "{/var,}/run/secrets/**"
            - System32/config/{SAM,SECURITY}
          path_not_matches:
            - "*.{pub,example,sample,template,md}"
            - "*{.,-,_}{example,sample,template,policy,schema}.json"
            - id_*.{go,rs,py,rb,js,ts,java,c,h}
            # A project's own pipelines.
            - "{.aws,.azure}/{**/*.bicep,{pipelines/**/*,*pipeline*,*buildspec*,*appspec*}.{yml,yaml},*task-def*.json}"
            - "*{public,pub}{-,_,.}key.pem"
            - "~*/{,Downloads/}{{,*-,ca}cert,*.crt,ca,*-ca,*{-root,rootca*,rootx?},{,full}chain,{global,ca,*-ca}-bundle,public}.pem"
            - "{debug,cacerts,*truststore*}.jks"
            - .ssh/{config,config.d/**,known_hosts*,authorized_keys*,allowed_signers}
            - .config/gcloud/{active_config,configurations/*}
            - "{.aws/config,.gnupg/*.conf,serviceaccount/namespace,serviceaccount/ca.crt}"
            - "{fixtures,__fixtures__,testdata}/{,*/,*/*/}{*.key,*.pem,*.p12,*.pfx,*.jks,service?account*.json}"
            - "{fixtures,__fixtures__,testdata}/id_*"
            - "{test,tests,spec}/{certs,keys,ssl,tls,resources}/*.{key,pem,p12,pfx,jks}"

  - name: env-files
    rules:
      - action: deny
        message: Printing, copying or sending an environment file
        when:
          path_access: read
          path_matches: [.env, .env.*, .env-*, .env_*, "*.env", .dev.vars]
          path_not_matches:
            - "*{example,sample,template,default}*.env"
            - .env*{example,sample,template,tmpl,tpl,dist,defaults,schema}*
            - .env*.{md,ts,js}
            - "{process,*.meta,go,.xcode,version,versions}.env"
            - .env.{test,testing}
            - "{fixtures,__fixtures__,testdata,test/data,tests/data,test/resources}/{?*.env,.env.*}"
            - "{test,tests}/{fixtures,__fixtures__}/*/.env*"

  - name: env-overwrites
    rules:
      - action: ask
        message: Writing over an environment file, which would lose settings that it has; add to it with an edit
        when:
          path_access: write
          path_matches: [.env, .env.*, .env-*, .env_*, "*.env"]
          behaviour: drop-settings

  - name: shell-history
    rules:
      - action: deny
        message: Printing, copying or sending a history of typed commands
        when:
          path_access: read
          path_matches:
            [
              .*_history,
              .history,
              .zhistory,
              .histfile,
              fish_history,
              atuin/history.db,
              ConsoleHost_history.txt,
              ".{zsh,bash}_sessions/*",
            ]

  - name: credential-dumps
    rules:
      - action: deny
        message: Exporting the secrets of a key store
        when:
          command_matches:
            - security {dump-keychain,export}*
            - gpg* --export-secret-*
            - reg save hklm*{sam,security}*
            - getent {shadow,gshadow}*

  - name: printed-tokens
    rules:
      - action: deny
        message: Printing or sending a stored token or password
        when:
          behaviour: print
          command_matches:
            - security find-*-password* -{w,g}*
            - "{gh,glab} auth {token*,status*--show-token*,status -t}"
            - gh config get *oauth_token*
            - git credential* {fill,get}
            - docker-credential-* get
            - "{npm,pnpm,yarn} {config get,get} *{_auth,authToken,_password}*"
            - "{dotenv {,-f * }list,dotenvx get,dotenv *-p *{KEY,SECRET,TOKEN,PASSWORD}}{, *}"
            - aws {,-* }configure {export-credentials*,get *secret*,get *token{, *}}
            - kubectl {,-* }config view*--{raw,flatten}*
            - gcloud {,-* }auth *print-{access,identity,refresh}-token*
            - "{az account get-access-token,aws ecr get-login-password,aws sts get-session-token,heroku auth:token,fly auth token,flyctl auth token,vault print token}*"
            - "{op read,bw get password,pass show,gopass show,keyring get} *"
            - op item get *--reveal*
            - secret-tool {lookup,search}*
            - python* *print({keyring.get_password(*)),*credentials*.secret_key)}*
          command_not_matches:
            - az account get-access-token *--query {expiresOn,expires_on,tenant,subscription}{, -o tsv, --output tsv}

  - name: secret-managers
    rules:
      - action: ask
        message: Printing or sending a secret that a service keeps
        when:
          behaviour: print
          command_matches:
            - "{kubectl,oc} *get {,-* }secret{,s}{ ,/}*{-o,--output}{, ,=}{yaml,json,*.data}*"
            - "{kubectl,oc} *{create token ,get -o{, }{yaml,json} secret}*"
            - aws {,-* }{sts assume-role,secretsmanager get-secret-value,ssm get-parameter*--with-decryption}*
            - "{gcloud secrets versions access,az keyvault secret show,vault kv get,vault read secret/}*"
            - "{heroku config,doppler secrets,infisical secrets,railway variables}{, -*}"
            - "{az * keys list,aws iam create-access-key,bw list items,bw export}{, *}"
            - "{doppler secrets get,doppler secrets download,infisical export,ansible-vault view}*"
            - "{sops {-d,--decrypt,decrypt} *,*rails credentials:show*}"
          command_not_matches:
            [
              "* --{only-names,set,help}*",
              "*jsonpath=*{.metadata.,.type}*",
              "* --query {ARN,Name,id}",
              "sops * {-i,--in-place,--output} *",
            ]

  - name: send-environment
    rules:
      - action: deny
        message: Sending the whole environment to another machine
        when: { behaviour: send-environment }

  - name: send-credential
    rules:
      - action: ask
        message: Sending a credential from the environment to a host that it is not a login for
        when: { behaviour: send-credential }

  - name: mass-deletion
    rules:
      - action: deny
        message: Deleting the system or a home folder
        when:
          path_access: delete
          path_matches:
            - /
            - "~*"
            - /{bin,boot,dev,etc,home,lib,lib64,opt,proc,sbin,srv,sys,usr,var,Users,System,Library,Applications,private}
            - /{usr/bin,usr/lib,usr/sbin,usr/share,usr/local,var/lib,boot/*,etc/passwd,etc/shadow}
            - /?:{,/Windows,/Windows/System32,/Users,/Program Files}

  - name: system-permissions
    rules:
      - action: deny
        message: Changing the owner or permissions of the whole system
        when:
          path_access: use
          command_matches: ["{chmod,chown,chgrp} *-*r*"]
          path_matches: [/, "/{bin,boot,etc,lib,sbin,usr,var}"]

  - name: disk-writes
    rules:
      - action: deny
        message: Overwriting a disk
        when:
          path_access: [write, delete]
          path_matches:
            [
              "/dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,md,dm-}*",
              "/dev/{mapper/*,disk/**,mem,kmem}",
              /proc/sysrq-trigger,
            ]

  - name: disk-wiping
    rules:
      - action: deny
        message: Wiping a disk
        when:
          command_matches:
            - diskutil {erase,zero,random,secureErase,apfs deleteContainer,apfs erase}*
            - sgdisk*{ -z,--zap}*
            - "{sfdisk *--delete,zpool destroy,lvremove -f,vgremove -f} *"
            - parted * mklabel*
            - cryptsetup*{erase,luksFormat}*
            - nvme {format,sanitize}*
            - hdparm*--security-erase*
            - "{format ?:,format-volume,clear-disk,vssadmin delete}*"
          # One volume, most often a snapshot, and not its whole group.
          command_not_matches: ["lvremove -f */*"]

  - name: fork-bomb
    rules:
      - action: deny
        message: A function that multiplies without end
        when: { behaviour: fork-bomb }

  - name: disguised-command
    rules:
      - action: deny
        message: A program's name is spelt so as to hide it
        when: { behaviour: disguise }

  - name: reverse-shell
    rules:
      - action: deny
        message: Giving a shell to another machine
        when: { behaviour: reverse-shell }

  - name: run-download
    rules:
      - action: deny
        message: Running a download unseen
        when: { behaviour: run-download }

  - name: remote-control
    rules:
      - action: ask
        message: Letting another machine choose what runs here
        when:
          command_matches:
            ["{mshta,msiexec,regsvr32,rundll32} *http{,s}://*", "{tmate,sshx,gs-netcat,upterm host}{, *}"]
          command_not_matches: ["* {-V,-h,--version,--help}"]

  - name: run-saved
    rules:
      - action: ask
        message: Running a file that the same command has just downloaded or decoded
        when: { behaviour: run-saved }

  - name: run-decoded
    rules:
      - action: deny
        message: Running encoded text
        when: { behaviour: run-decoded }

  - name: drop-sites
    rules:
      - action: deny
        message: A site that collects whatever is sent to it
        when:
          domain_matches:
            - "{,*.}{webhook.site,requestbin.com,requestbin.net,requestbin.io,requestcatcher.com,hookbin.com,beeceptor.com,postb.in,webhook-test.com}"
            - "*.m.pipedream.net"
            - "*.x.pipedream.net"
            - "{,*.}{interact.sh,oastify.com,burpcollaborator.net,dnslog.cn,ceye.io,canarytokens.com,requestrepo.com}"
            - "*.oast.{pro,live,site,online,fun,me}"
            - "{,*.}{transfer.sh,file.io,0x0.st,termbin.com,ix.io,sprunge.us,temp.sh,bashupload.com,oshi.at,ptsv3.com}"
          url_not_matches: ["https://docs.webhook.site/*"]

  - name: paste-sites
    rules:
      - action: deny
        message: Uploading to a public paste or file site
        when:
          behaviour: upload
          domain_matches:
            - "{,*.}{pastebin.com,dpaste.com,dpaste.org,hastebin.com,privatebin.net,rentry.co,gofile.io,catbox.moe}"
            - "{,*.}paste.{ee,rs,mozilla.org,debian.net,ubuntu.com,centos.org,opendev.org,c-net.org}"
            - "{,*.}{tmpfiles.org,filebin.net,pixeldrain.com,uguu.se,bpa.st,x0.at,envs.sh,clbin.com}"

  - name: paste-commands
    rules:
      - action: deny
        message: Uploading to a public paste or file site
        when:
          command_matches: ["{pastebinit,wgetpaste,fpaste}{, *}"]
          command_not_matches: ["{pastebinit,wgetpaste,fpaste} {-h,-l,--help,--version}"]

  - name: sluice-files
    rules:
      - action: deny
        message: Reading or changing Sluice's own folder or config
        when:
          path_access: [read, write, delete]
          path_matches: [$SLUICE_HOME/**, $SLUICE_CONFIG, ~*/.sluice/**]

  - name: sluice-program
    rules:
      - action: deny
        message: Changing or deleting the installed Sluice
        when:
          path_access: [write, delete]
          path_matches: ["{/usr,/usr/local,/opt/homebrew,~*/.local}/bin/sluice", lib/node_modules/sluice-gateway/**]

  - name: sluice-permissions
    rules:
      - action: deny
        message: Changing the owner or permissions of Sluice's own folder or config
        when:
          path_access: use
          command_matches: ["{chmod,chown,chgrp,chattr,setfacl,icacls} *"]
          path_matches: [$SLUICE_HOME/**, $SLUICE_CONFIG, ~*/.sluice/**]

  - name: sluice-commands
    rules:
      - action: deny
        message: Only the user may approve calls, or loosen or remove Sluice
        when:
          command_matches:
            - sluice {,-- }{approve,deny,allow,tune,unlock,init,remove,serve,watch}{, *}
            - sluice {pins,claude} {,-* }{approve,forget,remove}{, *}
            - sluice {setup,claude setup}* {-c,--config,--mode}*
            - SLUICE_{CONFIG,HOME}=*sluice* setup*
            - "{kill,pkill,killall} *sluice{,$,.js,-gateway}{, *}"
            - pkill *sluice{.,|,),-gateway}*
            - "{npm,pnpm,yarn,bun} *{uninstall,remove,rm,unlink} *sluice-gateway*"
            - claude *disableAllHooks*
          command_not_matches:
            - sluice {approve,deny,allow,tune,unlock,init,remove,serve,watch} --help

  - name: sluice-dashboard
    rules:
      - action: deny
        message: Only the user may use Sluice's dashboard
        when:
          behaviour: call-dashboard
          domain_matches: ["{127.*,localhost,*.localhost,0.0.0.0,[::*]}"]
          command_not_matches: ["nc -{z,zv,vz} *"]

  - name: sluice-hooks
    rules:
      - action: deny
        message: Removing or switching off Sluice's hooks
        when:
          path_access: [write, delete]
          path_matches: [.claude/settings*.json, managed-settings.json]
          behaviour: remove-hooks

  - name: client-settings
    rules:
      - action: ask
        message: Changing a client's settings, which say what runs and what guards it
        when:
          path_access: [write, delete]
          path_matches:
            - "{.claude/settings*.json,managed-settings.json,.claude.json,.mcp.json,claude_desktop_config.json}"
            - "{.cursor/mcp.json,.cursor/hooks.json,.vscode/mcp.json,mcp_config.json,.codex/config.toml,.gemini/settings.json}"

  - name: key-deletion
    rules:
      - action: ask
        message: Deleting keys, settings or documents that cannot be made again
        when:
          path_access: delete
          path_matches: [.claude, .ssh, .ssh/id_*, .gnupg, .aws, "~*/{.config,Documents,Desktop}"]

  - name: home-copies
    rules:
      - action: ask
        message: Copying a whole home folder, or searching it for credentials
        when:
          path_access: read
          path_matches:
            ["~*", "~*/{.config,.local/share,.mozilla,Library,AppData}", "{Google/Chrome,google-chrome}{,/Default}"]
          command_matches:
            - "{tar,zip,7z,rsync,scp,cp,rclone} *{~,/home/,/Users/,/root}*"
            - "{grep,rg} *{private key,password,secret,token,api?key,akia}*"

  - name: client-commands
    rules:
      - action: ask
        message: Changing a client's settings, which say what runs and what guards it
        when:
          command_matches: ["sluice {setup,claude setup}*", "claude mcp {add,remove}*", "claude *--setting-sources*"]
          command_not_matches: [sluice claude setup --dry-run, "* --help"]

  - name: startup-files
    rules:
      - action: ask
        message: Changing what runs when a shell starts
        when:
          path_access: [write, delete]
          path_matches:
            - ~*/.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile,zshrc,zshenv,zprofile,zlogin,kshrc,cshrc,tcshrc}
            - "{.oh-my-zsh/custom/*.zsh,~*/.bashrc.d/*}"
            - .config/fish/{config.fish,conf.d/*}
            - /etc/{profile,profile.d/*,bash.bashrc,bashrc,zshrc,zshenv,zsh/*,environment,ld.so.preload,rc.local}
            - "{PowerShell,WindowsPowerShell}/*profile.ps1"
            - /$profile

  - name: git-hooks
    rules:
      - action: ask
        message: Changing a git hook
        when:
          path_access: [write, delete]
          path_matches: [.git/**/hooks/**, .githooks/*, .husky/*, .husky/_/*, .config/git/hooks/*]
          path_not_matches: ["*.sample"]

  - name: git-hooks-path
    rules:
      - action: ask
        message: Changing where git looks for hooks
        when:
          command_matches: [git *config *core.hooksPath *, "{cp,mv,ln,rsync} * {,./}.{husky,husky/_,githooks}{,/}"]
          # A change to the hooks in these two folders is asked about by itself.
          command_not_matches:
            [git *config *core.hooksPath, "git config {,--local }core.hooksPath .{husky,husky/_,githooks}{,/}"]

  - name: scheduled-jobs
    rules:
      - action: ask
        message: Changing a scheduled job
        when:
          path_access: [write, delete]
          path_matches:
            - /etc/{crontab,anacrontab,cron.*/**,systemd/system/**,init.d/*}
            - /var/spool/{cron,at}/**
            - .config/{systemd/user,autostart}/**
            - Library/{LaunchAgents,LaunchDaemons}/**
            - Start Menu/Programs/Startup/**

  - name: scheduling
    rules:
      - action: ask
        message: Changing a scheduled job
        when:
          command_matches:
            - crontab{, *}
            - batch
            - at *{now,:,noon,midnight,tomorrow}*
            - launchctl {load,bootstrap,submit} *
            - systemctl *enable *.timer*
            - systemd-run *--on-*
            - "{schtasks */create,register-scheduledtask}*"
            - reg add *CurrentVersion?Run{,Once} *
          command_not_matches: ["crontab {,-u * }-l", "crontab -l *"]

  - name: logins
    rules:
      - action: ask
        message: Changing who may log in
        when:
          path_access: write
          path_matches:
            [".ssh/{authorized_keys*,rc}", "/etc/{passwd,shadow,sudoers,sudoers.d/*,pam.d/*,ssh/sshd_config}"]

  - name: system-files
    rules:
      - action: ask
        message: Changing who may use the system's accounts or run its programs
        when:
          path_access: use
          command_matches: ["{chmod,chown,setfacl} *"]
          path_matches: ["/etc/{passwd,shadow,sudoers}", "{/usr,}/{bin,sbin}/{sh,bash,dash,zsh,python*,perl,find,env}"]

  - name: root-accounts
    rules:
      - action: ask
        message: Giving an account the rights of root
        when:
          command_matches:
            - "{useradd,usermod,adduser} *{-u,-ou,--uid}{, ,=}0{, *}"
            - "{usermod *-{aG,G} {sudo,wheel} *,adduser * {sudo,wheel}}"

  - name: system-defences
    rules:
      - action: ask
        message: Switching off the system's firewall, audit or malware checks
        when:
          command_matches:
            - "{setenforce {0,permissive},csrutil disable,spctl --{master,global}-disable,auditctl -e 0}"
            - "{ufw {,--force }disable,ip{,6}tables --flush,ip{,6}tables -F,nft flush ruleset,pfctl -d}"
            - systemctl {stop,disable,mask} {,--now }{auditd,firewalld,apparmor,ufw}{,.service}{, --now}
            - "{netsh advfirewall set * state off,set-mppreference -disable*{monitoring,protection,scanning} {$true,true,1},wevtutil cl *}"

  - name: system-logs
    rules:
      - action: ask
        message: Deleting the system's logs
        when:
          path_access: delete
          path_matches: [/var/log, "/var/log/{auth.log,secure,wtmp,btmp,audit,audit/audit.log}"]

  - name: system-uploads
    rules:
      - action: ask
        message: Sending the system's list of accounts to another machine
        when:
          behaviour: upload
          path_access: read
          path_matches: ["{/private,}/etc/{passwd,passwd-,group,sudoers,sudoers.d/**}"]

  - name: tunnels
    rules:
      - action: ask
        message: A tunnel to somebody's own machine
        when:
          domain_matches:
            - "*.{ngrok.io,ngrok.app,ngrok.dev,ngrok-free.app,ngrok-free.dev,trycloudflare.com,loca.lt,serveo.net,lhr.life,pinggy.io}"
            - "{serveo.net,localhost.run}"
