import { setOf } from '../../json/text.ts';

/** Playgrounds and diagram servers, whose links hold a whole source text. */
export const SOURCE_IN_LINKS = setOf(`
  typescriptlang.org mermaid.live mermaid.ink plantuml.com kroki.io excalidraw.com codesandbox.io
  stackblitz.com godbolt.org babeljs.io eslint.org prettier.io svelte.dev vuejs.org
`);

/** Services whose own links hold long random ids. */
export const LINK_ISSUERS = setOf(`
  google.com googleapis.com googleusercontent.com gstatic.com ggpht.com googlevideo.com youtube.com ytimg.com
  doubleclick.net googlesyndication.com googleadservices.com google-analytics.com googletagmanager.com
  github.com githubusercontent.com githubassets.com gitlab.com bitbucket.org shields.io codecov.io badgen.net
  microsoft.com microsoftonline.com sharepoint.com office.com office.net live.com outlook.com 1drv.ms bing.com
  visualstudio.com apple.com icloud.com mzstatic.com amazon.com media-amazon.com dropbox.com dropboxusercontent.com
  box.com notion.so notion.com figma.com canva.com miro.com atlassian.net atlassian.com slack.com slack-edge.com
  zoom.us discord.com discordapp.com discordapp.net facebook.com fbcdn.net instagram.com cdninstagram.com x.com
  twitter.com twimg.com linkedin.com licdn.com reddit.com redd.it medium.com substack.com substackcdn.com
  spotify.com wikipedia.org wikimedia.org stripe.com paypal.com docusign.net huggingface.co hf.co cloudflare.com
  npmjs.org npmjs.com yarnpkg.com pypi.org pythonhosted.org crates.io golang.org go.dev rust-lang.org docker.io
  docker.com ghcr.io etherscan.io solscan.io sendgrid.net list-manage.com mandrillapp.com hubspotlinks.com
  awstrack.me ctfassets.net unsplash.com ebay.com etsy.com walmart.com aliexpress.com booking.com airbnb.com
  app.datadoghq.com app.datadoghq.eu one.newrelic.com portal.azure.com
`);

/** Services that make up their customers' host names, and answer for those names themselves. */
export const NAME_ISSUERS = setOf(`
  amazonaws.com on.aws cloudfront.net awsapps.com azure.com azure.net windows.net azureedge.net azurefd.net
  azurewebsites.net azurecontainerapps.io microsoft.com sharepoint.com office.com googleapis.com googleusercontent.com
  googlevideo.com googlesyndication.com gstatic.com gvt1.com cloudflarestorage.com akamaihd.net akamaized.net
  akamaiedge.net fastly.net rackcdn.com fbcdn.net dropboxusercontent.com mongodb.net es.io found.io cloud.qdrant.io
  pinecone.io weaviate.cloud neon.tech supabase.com clickhouse.cloud databricks.com snowflakecomputing.com sentry.io
  github.dev githubusercontent.com gitpod.io huggingface.cloud runpod.net chromatic.com dweb.link w3s.link
`);
