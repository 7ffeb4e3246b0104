FROM python:3.12-slim

RUN useradd --create-home --uid 1000 pokerweb \
    && mkdir /data /cache \
    && chown pokerweb /data /cache

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -r /source

USER pokerweb
WORKDIR /home/pokerweb
# The engine is compiled for the processor that runs it, so that is done at the first start.
ENV POKERWEB_DATA_DIR=/data POKERMATH_CACHE_DIR=/cache PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["pokerweb", "serve", "--host", "0.0.0.0"]
