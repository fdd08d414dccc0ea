# Build it from the project's folder: docker build -f deploy/Dockerfile .
FROM node:22-bookworm-slim
WORKDIR /srv/shard

# With the aushard tarball that package.json names.
COPY package.json package-lock.json *.tgz ./
RUN npm ci --omit=dev && npm cache clean --force && install -d -o node -g node data
COPY content content

# aushard.toml holds secrets, so it is mounted and not copied.
ENV PATH=/srv/shard/node_modules/.bin:$PATH
USER node
VOLUME /srv/shard/data
EXPOSE 11002 11008 11080
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:11080/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["aushard"]
CMD ["start"]
