-- Creates a task queue if it is new, and returns its name.
create or replace function signalbox.ensure_queue(p_name text) returns text
language plpgsql volatile as $$
begin
    if p_name = 'internal' then
        raise 'the queue "internal" is the engine''s own: choose another name' using errcode = 'SB400', column = 'queue';
    end if;
    perform signalbox.check_name('queue', p_name);
    -- ON CONFLICT alone would wait for an open transaction that pauses the queue.
    insert into signalbox.queues (name) select p_name where not exists (select from signalbox.queues where name = p_name)
    on conflict do nothing;
    return p_name;
end
$$;
