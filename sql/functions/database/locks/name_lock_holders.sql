-- The end of a sentence about a lock that was not to be had: the oldest open transactions, or nothing.
create or replace function signalbox.name_lock_holders() returns text
language sql stable as $$
    select coalesce('; open transactions: ' || string_agg(holder, ', '), '')
    from (select holder from signalbox.lock_holders() order by holds_up is null, since, holder limit 3) oldest
$$;
