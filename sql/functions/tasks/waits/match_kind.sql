-- A subscription's kind, with waits told apart: plain, one of several, or a cancel_on.
create or replace function signalbox.match_kind(s signalbox.event_subscriptions) returns text
language sql immutable as $$
    select case when s.cancels then 'cancel' when s.group_ids is not null then 'choice' else s.kind end
$$;
