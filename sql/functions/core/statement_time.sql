-- The engine's clock, held still for one statement so that views can use it in index conditions.
create or replace function signalbox.statement_time() returns timestamptz
language sql stable as $$
    select coalesce(nullif(current_setting('signalbox.fake_now', true), '')::timestamptz, statement_timestamp())
$$;
