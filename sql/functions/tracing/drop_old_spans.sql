-- For a worker that has no room for more spans: the queue then holds only a short burst. Returns whether it dropped any.
create or replace function signalbox.drop_old_spans() returns boolean
language plpgsql volatile set lock_timeout = '1s' as $$
begin
    delete from signalbox.span_queue where seq = any (array(
        select seq from signalbox.span_queue where queued_at < signalbox.now() - interval '10 seconds' for update skip locked));
    return found;
end
$$;
