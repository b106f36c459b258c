FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[postgres]' \
    && useradd --system argosy && install -d -o argosy /data
USER argosy
ENV ARGOSY_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["argosy"]
CMD ["serve", "--host", "0.0.0.0"]
