-- From when to when the attempts began that may have delivered an effect. For one that was doubted after a restore, it
-- is all the time in which it could have been sent.
create or replace function signalbox.sending_period(
    p_created_at timestamptz, p_unclear_since timestamptz, p_sending_at timestamptz, p_settled_at timestamptz)
returns table (first_at timestamptz, last_at timestamptz)
language sql stable as $$
    select coalesce(p_unclear_since, p_sending_at, p_created_at), coalesce(p_sending_at, p_settled_at, p_created_at)
$$;
