-- The start of the bucket in which a time lies.
create or replace function signalbox.bucket_of(p_at timestamptz, p_seconds integer) returns timestamptz
language sql immutable as $$
    select date_bin(make_interval(secs => p_seconds), p_at, 'epoch')
$$;
