-- The engine's clock. The setting signalbox.fake_now replaces it in tests.
create or replace function signalbox.now() returns timestamptz
language sql volatile as $$
    select coalesce(nullif(current_setting('signalbox.fake_now', true), '')::timestamptz, clock_timestamp())
$$;
