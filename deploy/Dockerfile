FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir -c /source/requirements.txt /source && rm -r /source && useradd guandan && install -d -o guandan /data
USER guandan
ENV GUANDAN_DATA_DIR=/data
CMD ["guandan", "serve", "--host", "0.0.0.0"]
