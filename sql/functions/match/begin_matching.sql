-- Sets up the transaction of a worker's matcher. Its statements get p_ms each, unless they have less already.
-- Its commit does not wait for the disk: a crash only puts the events back in the queue, and whatever acts on the outside
-- first makes a commit of its own, which takes this one to the disk with it.
-- In plpgsql, because its caller is not prepared, and would parse the body of an SQL function every time.
create or replace function signalbox.begin_matching(p_ms integer) returns text
language plpgsql volatile as $$
begin
    return set_config('synchronous_commit', 'off', true)
           || set_config('statement_timeout',
                         least(nullif(signalbox.milliseconds(current_setting('statement_timeout')::interval), 0), p_ms)::text, true);
end
$$;
