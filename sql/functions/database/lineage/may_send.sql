-- Whether workers may send. After any restart of the server that waits for the first of them to testify.
create or replace function signalbox.may_send() returns boolean
language plpgsql stable as $$
begin
    return (select objection is null and coalesce(run = signalbox.present_run(), true) from signalbox.lineage);
end
$$;
