-- Who or what settled an effect, in one word for its readers.
create or replace function signalbox.settled_by(p_status text, p_cause text, p_actor text, p_route text) returns text
language sql stable as $$
    select case when p_status not in ('discarded', 'duplicate_suppressed') then p_actor
                when p_cause in ('mute', 'throttle', 'cancel', 'timeout', 'resolution') then p_cause
                when p_cause = 'expiry' then 'expires' when p_cause = 'route' then 'route ' || p_route else p_actor end
$$;
