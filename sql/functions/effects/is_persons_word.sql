-- Whether a person asked for the move that had this cause.
create or replace function signalbox.is_persons_word(p_cause text) returns boolean
language sql immutable as $$
    select coalesce(p_cause in ('operator', 'redeliver', 'reopen', 'replay', 'retry', 'log'), false)
$$;
