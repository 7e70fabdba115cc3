-- From when to when the attempts began that may have delivered an effect. For one that was doubted after a restore, it
-- is all the time in which it could have been sent.
create or replace function signalbox.sending_period(f signalbox.effect_ledger) returns table (first_at timestamptz, last_at timestamptz)
language sql stable as $$
    select coalesce(f.unclear_since, f.sending_at, f.created_at), coalesce(f.sending_at, f.settled_at, f.created_at)
$$;
